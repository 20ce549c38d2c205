// Markup for callbacks, in which values stay text wherever they land.

import { AsyncLocalStorage } from "node:async_hooks";

/** @typedef {(value: unknown) => string} Writer */

/** @type {AsyncLocalStorage<string[]>} The schemes that the render in progress allows beside the usual ones. */
export const allowedSchemes = new AsyncLocalStorage();

class Markup {
  #text;

  /** @param {string} text */
  constructor(text) {
    this.#text = String(text);
  }

  toString() {
    return this.#text;
  }
}

export class Html extends Markup {
  format = /** @type {const} */ ("html");
}

export class Markdown extends Markup {
  format = /** @type {const} */ ("markdown");
}

/** @type {(template: TemplateStringsArray, ...values: unknown[]) => Html} */
export const html = (template, ...values) => new Html(fill(template, values, "html"));

/** @type {(template: TemplateStringsArray, ...values: unknown[]) => Markdown} */
export const markdown = (template, ...values) => new Markdown(fill(template, values, "markdown"));

/** @type {Record<string, string>} */
const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
// These become entities, which also work inside HTML in Markdown, where a backslash would protect nothing.
const specialInMarkdown = /[\\`*_[\]<>&"'{|~#\r\n]|^[-+=:(\s]|[!\s]$|(?<=\d)[.)](?!\S)/g;
// Text, whole comments, whole scripts and whole tags. What is left after them is still open.
const closed =
  /^(?:[^<]|<(?![a-z/!])|<!--.*?-->|<(script|style)\b.*?<\/\1\s*>|<(?!script\b|style\b|!--)(?:[^>"']|"[^"]*"|'[^']*')*>)*/is;
const openAttribute =
  /^<(?!script\b|style\b|!--)(?:[^"']|"[^"]*"|'[^']*')*?([^\s"'=]+)\s*=\s*(?:"([^"]*)|'([^']*))$/i;
// The address of a link, or of a link's definition.
const openMarkdownLink = /(?:\]\(|(?:^|\n)[\s>*+-]*\[[^\]]*\]:)\s*([^\s)]*)$/;
// A slug may have its letters beyond ASCII encoded already.
const unsafeInPath = /(?:(?!%[89a-f][\da-f])[^\w/.~-])+/gi;
// Live preview appends these invisible characters to texts.
const sourceMap = /[\u200b-\u200d\u2060-\u2063\ufeff\u{1d173}-\u{1d17a}]{4,}/gu;
const addressAttribute = /^(href|src|poster|action|formaction|data|cite|xlink:href|ping)$/;
/** @type {Record<string, WeakMap<TemplateStringsArray, Writer[]>>} */
const knownTemplates = { html: new WeakMap(), markdown: new WeakMap() };

/**
 * A value as output in `format`: html, markdown or text.
 * @type {(value: unknown, format: string) => string}
 */
export function write(value, format) {
  if (value === undefined || value === null || value === false) return "";
  if (value instanceof Html || value instanceof Markdown) {
    if (value.format !== format) throw new TypeError(`${value.format} can't be written as ${format}`);
    return value.toString();
  }
  if (typeof value === "object" && Symbol.iterator in value) {
    return Array.from(/** @type {Iterable<unknown>} */ (value), (item) => write(item, format)).join("");
  }
  if (value instanceof Promise) throw new TypeError("a promise is neither text nor markup: await it first");
  if (typeof value === "object" && "nodeType" in value) {
    throw new TypeError("rich text is neither text nor markup: use the target's rendered, or render it first");
  }
  const text = String(value);
  if (format === "markdown") return text.replace(specialInMarkdown, (special) => `&#${special.charCodeAt(0)};`);
  return format === "html" ? text.replace(/[&<>"']/g, (special) => entities[special]) : text;
}

/** @type {(template: TemplateStringsArray, values: unknown[], format: string) => string} */
function fill(template, values, format) {
  if (!Array.isArray(template?.raw)) throw new TypeError(`${format} is a tag: write ${format}\`…\``);
  let writers = knownTemplates[format].get(template);
  if (!writers) {
    // Only the template decides where a value stands, so an x takes the place of the values before it.
    writers = values.map((_, index) => writerAfter(template.slice(0, index + 1).join("x"), format));
    knownTemplates[format].set(template, writers);
  }
  return writers.reduce(
    (output, writer, index) => output + writer(values[index]) + template[index + 1],
    template[0],
  );
}

/** @type {(before: string, format: string) => Writer} */
function writerAfter(before, format) {
  const openTag = before.slice(closed.exec(`${before}x`)?.[0].length);
  if (!openTag) {
    const link = format === "markdown" && openMarkdownLink.exec(before);
    return link ? (value) => write(address(text(value), link[1]), "html") : (value) => write(value, format);
  }
  const attribute = openAttribute.exec(openTag);
  const name = attribute?.[1].toLowerCase() ?? "";
  if (!attribute || name.startsWith("on") || name === "srcdoc") {
    return (value) => {
      if (typeof value === "number") return String(value);
      throw new TypeError(`only a number is safe after ${openTag}: put text in a quoted attribute`);
    };
  }
  if (addressAttribute.test(name)) {
    const start = (attribute[2] ?? attribute[3]).trim();
    return (value) => write(address(text(value), start), "html");
  }
  if (name === "style") {
    return (value) =>
      text(value).replace(/[^\w #.,%-]/gu, (special) => `\\${special.codePointAt(0)?.toString(16)} `);
  }
  return (value) => write(text(value), format);
}

/**
 * In an attribute even markup is text, since its quotes would end the attribute.
 * @type {Writer}
 */
const text = (value) => (value instanceof Markup ? value.toString() : write(value, "text"));

/**
 * A whole address is checked. One that continues `start` can add no scheme and no query.
 * @type {(written: string, start: string) => string}
 */
function address(written, start) {
  const value = written.replace(sourceMap, "");
  // Two slashes at the start would name another host.
  if (start) return (start === "/" ? value.replace(/^\/+/, "") : value).replace(unsafeInPath, percentEncoded);
  const whole = value.trim();
  const scheme = /^([^/?#]*):/.exec(whole)?.[1].toLowerCase();
  const allowed = ["http", "https", "mailto", "tel", ...(allowedSchemes.getStore() ?? [])];
  if (scheme !== undefined && !allowed.includes(scheme)) return "about:invalid";
  return whole.replace(/[^\w/.~%:?#[\]@!$&'*+,;=-]+/g, percentEncoded);
}

/**
 * Unlike `encodeURIComponent`, it encodes the parentheses that would end a link in Markdown.
 * @type {(value: string) => string}
 */
const percentEncoded = (value) => Buffer.from(value).toString("hex").toUpperCase().replace(/../g, "%$&");
