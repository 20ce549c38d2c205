// Fills the holes in a document with what the callbacks return.

import { Html, Markdown, write } from "./markup.js";

/**
 * @typedef {string | number | { hole: number, newline: string }} Part Text, or a hole by its number.
 * @typedef {Record<string, Record<string, Function>>} Callbacks By kind, and then by name.
 * @typedef {string | Promise<string>} Text It is a promise only where a callback gave one, since promises are slow.
 */

/** In a node's default, this hole stands for the node's own content. */
export const ownContent = -1;

/** @type {(value: any, next: (value: any) => any) => any} */
const then = (value, next) => (value instanceof Promise ? value.then(next) : next(value));
/** @type {(values: any[]) => any[] | Promise<any[]>} */
const all = (values) => (values.some((value) => value instanceof Promise) ? Promise.all(values) : values);

/**
 * It goes from the outside in, so a hole in a default that nobody uses costs no callback.
 * @type {(output: Part[], holes: any[], callbacks: Callbacks, format: string) => Text}
 */
export function fillHoles(output, holes, callbacks, format) {
  /** @type {Text[]} */
  const filled = [];

  /** @type {(parts: Part[], content?: Part[]) => Text} */
  function join(parts, content = []) {
    if (parts.length === 1 && typeof parts[0] === "string") return parts[0];
    const texts = parts.map((part) => {
      if (typeof part === "string") return part;
      if (part === ownContent) return join(content);
      if (typeof part === "number") return textOf(part);
      return then(textOf(part.hole), (text) => text.split("\n").join(part.newline));
    });
    return then(all(texts), (ready) => ready.join(""));
  }

  /** @type {(number: number) => Text} */
  function textOf(number) {
    filled[number] ??= fillOrReject(holes[number]);
    return filled[number];
  }

  /** @type {(parts: Part[], content?: Part[]) => unknown} */
  const markup = (parts, content) => then(join(parts, content), (text) => asMarkup(text, format));

  /**
   * A throw would leave the promises of earlier callbacks with nobody to handle their errors.
   * @type {(hole: any) => Text}
   */
  function fillOrReject(hole) {
    try {
      return fill(hole);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @type {(hole: any) => Text} */
  function fill(hole) {
    const callback = callbacks[hole.kind][hole.name];
    const args = hole.kind === "nodes" ? [withText(hole), markup(hole.content)] : [hole.entry];
    const takesDefault = callback.length > args.length;
    if (takesDefault) args.push(markup(hole.default, hole.content));
    const fields = takeRichText(hole).map(({ owner, name, parts }) =>
      then(markup(parts), (text) => Object.assign(owner, { [name]: text })),
    );
    const value = then(all(fields), () => then(all(args), (ready) => callback(...ready)));
    return then(typeof value?.then === "function" ? Promise.resolve(value) : value, (ready) =>
      ready === undefined || ready === null ? join(hole.default, hole.content) : write(ready, format),
    );
  }

  return join(output);
}

const tagOrEntity = /<(?:[^>"]|"[^"]*")*>|&[^;]*;/g;
/** @type {Record<string, string>} */
const characters = {
  "<br>": "\n",
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&#123;": "{",
  "&quot;": '"',
  "&#39;": "'",
};

/**
 * Few callbacks read a node's words, so the program leaves them out where they are only its content without the tags.
 * @type {(hole: { node: object, content: string[] }) => object}
 */
function withText({ node, content }) {
  if ("text" in node) return node;
  const get = () => content[0].replace(tagOrEntity, (markup) => characters[markup] ?? "");
  return Object.defineProperty(node, "text", { get, enumerable: true, configurable: true });
}

/** @type {(text: string, format: string) => Html | Markdown | string} */
export function asMarkup(text, format) {
  if (format === "text") return text;
  return format === "html" ? new Html(text) : new Markdown(text);
}

/**
 * The rendered rich text in a hole, each with the object that is to hold it.
 * @type {(hole: { entry?: any, node?: any }) => { owner: object, name: string, parts: any[] }[]}
 */
export function takeRichText({ entry, node }) {
  const resource = entry ?? node?.asset;
  const rendered = resource ? resource.rendered : node?.data.target?.rendered;
  if (!rendered) return [];
  // A node's target keeps its rich text as an SDK has it, so its markup stays in `rendered`.
  const owner = resource ? resource.fields : rendered;
  const own = Object.entries(rendered).map(([name, parts]) => ({ owner, name, parts }));
  if (!resource) return own;
  // A JSON field may look like an entry, so only `followed` counts.
  const targets = resource.followed.flatMap((/** @type {string} */ name) => owner[name]);
  delete resource.rendered;
  delete resource.followed;
  return [...own, ...targets.flatMap((/** @type {any} */ target) => takeRichText({ entry: target }))];
}
