// richtext.d.ts describes the methods and their options.

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { toElements } from "./elements.js";
import { OptionError } from "./errors.js";
import { fillHoles } from "./holes.js";
import { Pool } from "./program.js";
import { call } from "./request.js";

/**
 * @typedef {import("../richtext.js").Renderer} Declared
 * @typedef {import("../richtext.js").Finding} Finding
 */

// The options that `validate` and `check` take too.
const reading = new Set(
  "from select entry contentType field locale all flavor allowScheme strict drafts edits".split(" "),
);
/** @type {FinalizationRegistry<Pool>} */
const forgottenRenderers = new FinalizationRegistry((pool) => pool.close());

export class Renderer {
  #pool;
  #options;
  #callbacks;
  #include;
  #onWarning;

  /** @param {import("../richtext.js").Settings} settings */
  constructor({
    entries = {},
    inlines = {},
    nodes = {},
    include,
    files = [],
    withFiles = [],
    config,
    templates,
    theme,
    timeout = 30_000,
    processes,
    program = fileURLToPath(new URL("../bin/richtext", import.meta.url)),
    onWarning = emitWarning,
    to = "html",
    ...options
  } = {}) {
    this.#options = { to, ...options };
    this.#callbacks = { entries, inlines, nodes };
    this.#include = include;
    this.#onWarning = onWarning;
    if (this.#namesOf(this.#callbacks) && !["html", "markdown", "text"].includes(to)) {
      throw new OptionError("callbacks work for html, markdown and text");
    }

    // The program runs in another folder, so it needs absolute paths.
    const args = ["rpc", ...files.map((file) => resolve(file))];
    for (const file of withFiles) args.push("--with", resolve(file));
    if (config) args.push("--config", resolve(config));
    if (templates) args.push("--templates", resolve(templates));
    if (theme) args.push("--theme", existsSync(theme) ? resolve(theme) : theme);
    const command = { program: resolve(program), args, timeout, onMessage: asWarning(onWarning) };
    this.#pool = new Pool(command, processes || Math.min(cpus().length || 1, 4));
    forgottenRenderers.register(this, this.#pool);
  }

  /** @type {Declared["render"]} */
  async render(source, options = {}) {
    const { documents, findings } = await this.convert(source, options);
    this.#warnOf(findings);
    const to = options.to ?? this.#options.to;
    const outputs = documents.map(({ output }) => output);
    if (to === "json" || to === "hast") return outputs.map((output) => `${JSON.stringify(output)}\n`).join("");
    return outputs.join(to === "html" ? "" : "\n");
  }

  /** @type {Declared["convert"]} */
  async convert(source, { to = this.#options.to, ...options } = {}) {
    // The callbacks write the renderer's own format.
    const callbacks = to === this.#options.to ? this.#namesOf(this.#callbacks) : null;
    const result = await call(this.#pool, "render", source, { ...this.#options, ...options, to, callbacks });
    for (const document of result.documents) {
      if (!document.holes) continue;
      document.output = await fillHoles(document.output, document.holes, this.#callbacks, to);
      delete document.holes;
    }
    return result;
  }

  /** @type {Declared["elements"]} */
  async elements(source, elementOptions) {
    const { createElement, Fragment, entries = {}, inlines = {}, nodes = {}, ...options } = elementOptions;
    const params = {
      ...this.#options,
      ...options,
      to: "hast",
      callbacks: this.#namesOf({ entries, inlines, nodes }),
    };
    const result = await call(this.#pool, "render", source, params);
    this.#warnOf(result.findings);
    const children = result.documents.flatMap((/** @type {any} */ document) =>
      toElements(document, elementOptions),
    );
    return createElement(Fragment, null, ...children);
  }

  /** @type {Declared["validate"]} */
  validate(source, options) {
    return this.#findings("validate", source, options);
  }

  /** @type {Declared["check"]} */
  check(source, options) {
    return this.#findings("check", source, options);
  }

  /** @type {Declared["close"]} */
  close() {
    return this.#pool.close();
  }

  /** @type {(method: string, source: unknown, options?: object) => Promise<Finding[]>} */
  async #findings(method, source, options) {
    const defaults = Object.fromEntries(Object.entries(this.#options).filter(([name]) => reading.has(name)));
    return (await call(this.#pool, method, source, { ...defaults, ...options })).findings;
  }

  /** @type {(callbacks: Record<string, object>) => object | null} */
  #namesOf(callbacks) {
    const kinds = Object.entries(callbacks).map(([kind, byName]) => [kind, Object.keys(byName)]);
    const isEmpty = kinds.every(([, names]) => names.length === 0);
    return isEmpty ? null : { ...Object.fromEntries(kinds), include: this.#include };
  }

  /** @param {Finding[]} findings */
  #warnOf(findings) {
    for (const finding of findings) {
      if (finding.severity !== "note") this.#onWarning(finding);
    }
  }
}

/** @param {Finding} finding */
function emitWarning(finding) {
  process.emitWarning(finding.message, { type: "RichTextWarning", code: finding.rule });
}

/**
 * Passes on what the program writes to standard error. A closure in the constructor would keep the renderer alive.
 * @type {(onWarning: (finding: Finding) => void) => (message: string) => void}
 */
function asWarning(onWarning) {
  return (message) => onWarning({ rule: "program", severity: "warning", message });
}
