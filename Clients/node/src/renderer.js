// richtext.d.ts describes the methods and their options.

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { toElements } from "./elements.js";
import { OptionError } from "./errors.js";
import { fillHoles } from "./holes.js";
import { findProgram } from "./location.js";
import { allowedSchemes } from "./markup.js";
import { Pool } from "./program.js";
import { answer } from "./questions.js";
import { call } from "./request.js";

/**
 * @typedef {import("../richtext.js").Renderer<string>} Declared
 * @typedef {import("./holes.js").Callbacks} Callbacks
 * @typedef {import("../richtext.js").Finding} Finding
 */

// The options that `validate` and `check` take too.
const reading = new Set(
  "from select entry contentType field locale all flavor allowScheme strict drafts edits".split(" "),
);
const selecting = ["entry", "contentType", "field", "all"];
const noCallbacks = { entries: {}, inlines: {}, nodes: {} };
/** @type {FinalizationRegistry<Pool>} */
const forgottenRenderers = new FinalizationRegistry((pool) => pool.close());

export class Renderer {
  #pool;
  #options;
  #callbacks;
  #address;
  #include;
  #onWarning;

  /** @param {import("../richtext.js").Settings<string>} settings */
  constructor({
    entries = {},
    inlines = {},
    nodes = {},
    address,
    include,
    files = [],
    withFiles = [],
    config,
    templates,
    theme,
    timeout = 30_000,
    processes,
    program = findProgram(),
    onWarning = emitWarning,
    to = "html",
    ...options
  } = {}) {
    this.#options = { to, ...options };
    this.#callbacks = /** @type {Callbacks} */ ({ entries, inlines, nodes });
    this.#address = address;
    this.#include = include;
    this.#onWarning = onWarning;
    checkFormat(this.#callbacks, to);

    // The program may be started again after the host has changed its folder.
    const args = ["rpc", ...files.map((file) => resolve(file))];
    for (const file of withFiles) args.push("--with", resolve(file));
    if (config) args.push("--config", typeof config === "string" ? resolve(config) : JSON.stringify(config));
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
    return outputs.join(to === "html" ? "" : (options.separator ?? this.#options.separator ?? "\n"));
  }

  /** @type {Declared["convert"]} */
  async convert(source, callOptions = {}) {
    const { to = this.#options.to, entries, inlines, nodes, ...options } = callOptions;
    // The renderer's callbacks write its own format.
    const inherited = to === this.#options.to ? this.#callbacks : noCallbacks;
    const callbacks = /** @type {Callbacks} */ ({
      entries: { ...inherited.entries, ...entries },
      inlines: { ...inherited.inlines, ...inlines },
      nodes: { ...inherited.nodes, ...nodes },
    });
    checkFormat(callbacks, to);
    const hasMarkup = !(options.chunks ?? this.#options.chunks) || entries || inlines || nodes;
    const result = await this.#render(source, { ...options, to }, hasMarkup ? callbacks : noCallbacks);
    const fill = async () => {
      for (const document of result.documents) {
        if (!document.holes) continue;
        document.output = await fillHoles(document.output, document.holes, callbacks, to);
        delete document.holes;
      }
    };
    const schemes = (options.allowScheme ?? this.#options.allowScheme)?.map((scheme) => scheme.toLowerCase());
    await (schemes ? allowedSchemes.run(schemes, fill) : fill());
    return result;
  }

  /** @type {Declared["elements"]} */
  async elements(source, elementOptions) {
    const { createElement, Fragment, entries = {}, inlines = {}, nodes = {}, ...options } = elementOptions;
    if (!createElement || !Fragment) throw new OptionError("elements needs createElement and Fragment");
    const params = { ...options, to: "hast" };
    const result = await this.#render(source, params, { entries, inlines, nodes }, true);
    this.#warnOf(result.findings);
    return toElements(result.documents, elementOptions);
  }

  /** @type {Declared["links"]} */
  async links(source, options = {}) {
    return selectsNothing(source, options) ? [] : (await this.#read("links", source, options)).links;
  }

  /** @type {Declared["validate"]} */
  async validate(source, options) {
    return (await this.#read("validate", source, options)).findings;
  }

  /** @type {Declared["check"]} */
  async check(source, options) {
    return (await this.#read("check", source, options)).findings;
  }

  /** @type {Declared["close"]} */
  close() {
    return this.#pool.close();
  }

  /** @type {(method: string, source: unknown, options?: object) => Promise<any>} */
  #read(method, source, options) {
    const defaults = Object.fromEntries(Object.entries(this.#options).filter(([name]) => reading.has(name)));
    return call(this.#pool, method, source, { ...defaults, ...options });
  }

  /**
   * Asks for the documents, and again for as long as the program has questions.
   * @type {(source: unknown, options: Record<string, any>, callbacks: Record<string, object>, isTree?: boolean) => Promise<any>}
   */
  async #render(source, { address = this.#address, ...options }, callbacks, isTree = false) {
    if (selectsNothing(source, options)) return { documents: [], findings: [] };
    const { entries, inlines } = namesOf(this.#callbacks);
    const usesOwnCallbacks = options.to === this.#options.to && callbacks !== noCallbacks;
    /** @type {Record<string, unknown>} */
    const answers = {};
    const params = {
      ...this.#options,
      ...options,
      // A caller who asks for hast gets hast itself.
      compact: isTree || options.to !== "hast",
      callbacks: {
        ...namesOf(callbacks),
        include: this.#include,
        text: false,
        address: Boolean(address),
        mayHide: usesOwnCallbacks ? null : { entries, inlines },
        answers,
      },
    };
    const answerers = { callbacks: this.#callbacks, format: this.#options.to, address };
    while (true) {
      const { questions, ...result } = await call(this.#pool, "render", source, params);
      if (!questions) return result;
      for (const question of questions) answers[question.key] = await answer(question, answerers);
    }
  }

  /** @param {Finding[]} findings */
  #warnOf(findings) {
    for (const finding of findings) {
      if (finding.severity !== "note") this.#onWarning(finding);
    }
  }
}

/** @type {(callbacks: Record<string, object>) => Record<string, string[]>} */
function namesOf(callbacks) {
  return Object.fromEntries(Object.entries(callbacks).map(([kind, byName]) => [kind, Object.keys(byName)]));
}

/** @type {(callbacks: Callbacks, format: string) => void} */
function checkFormat(callbacks, format) {
  if (Object.values(namesOf(callbacks)).flat().length === 0) return;
  if (!["html", "markdown", "text"].includes(format)) {
    throw new OptionError("callbacks work for html, markdown and text");
  }
}

/**
 * A field that isn't set must not give all the `files`.
 * @type {(source: unknown, options: Record<string, any>) => boolean}
 */
function selectsNothing(source, options) {
  return (
    (source === undefined || source === null) && selecting.every((name) => (options[name] ?? false) === false)
  );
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
