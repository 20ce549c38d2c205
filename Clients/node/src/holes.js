// Fills the holes in a document with what the callbacks return.

import { Html, Markdown, write } from "./markup.js";

/**
 * @typedef {string | { hole: number, newline?: string }} Part
 * @typedef {Record<string, Record<string, Function>>} Callbacks By kind, and then by name.
 */

/**
 * It goes from the outside in, so a hole in a default that nobody uses costs no callback.
 * @type {(output: Part[], holes: any[], callbacks: Callbacks, format: string) => Promise<string>}
 */
export function fillHoles(output, holes, callbacks, format) {
  /** @type {Promise<string>[]} */
  const filled = [];

  /** @type {(parts: Part[]) => Promise<string>} */
  async function join(parts) {
    const texts = parts.map(async (part) => {
      if (typeof part === "string") return part;
      filled[part.hole] ??= fill(holes[part.hole]);
      const text = await filled[part.hole];
      return part.newline ? text.split("\n").join(part.newline) : text;
    });
    return (await Promise.all(texts)).join("");
  }

  /** @param {Part[]} parts */
  async function markup(parts) {
    const text = await join(parts);
    if (format === "text") return text;
    return format === "html" ? new Html(text) : new Markdown(text);
  }

  /** @type {(hole: any) => Promise<string>} */
  async function fill(hole) {
    const callback = callbacks[hole.kind][hole.name];
    const args = hole.kind === "nodes" ? [hole.node, await markup(hole.content)] : [hole.entry];
    for (const { fields, name, parts } of takeRichText(hole.entry)) fields[name] = await markup(parts);
    const takesDefault = callback.length > args.length;
    if (takesDefault) args.push(await markup(hole.default));
    const value = await callback(...args);
    return value === undefined || value === null ? join(hole.default) : write(value, format);
  }

  return join(output);
}

/**
 * Takes the rendered fields out of an entry and of all that it links to.
 * @type {(entry: any) => { fields: Record<string, unknown>, name: string, parts: any[] }[]}
 */
export function takeRichText(entry) {
  if (!entry) return [];
  const { fields, rendered = {}, followed = [] } = entry;
  delete entry.rendered;
  delete entry.followed;
  const own = Object.entries(rendered).map(([name, parts]) => ({ fields, name, parts }));
  // A JSON field may look like an entry, so only `followed` counts.
  const targets = followed.flatMap((/** @type {string} */ name) => fields[name]);
  return [...own, ...targets.flatMap(takeRichText)];
}
