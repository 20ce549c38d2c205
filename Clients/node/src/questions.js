// Answers what the program needs to know before it can render: an entry's address, or whether it is hidden.

import { asMarkup, takeRichText } from "./holes.js";
import { write } from "./markup.js";

/**
 * `callbacks` write `format`, and `address` gives an entry's address.
 * @typedef {{ callbacks: import("./holes.js").Callbacks, format: string, address?: Function }} Answerers
 * @type {(question: any, answerers: Answerers) => Promise<unknown>}
 */
export async function answer({ kind, name, entry }, { callbacks, format, address }) {
  for (const field of takeRichText({ entry })) {
    Object.assign(field.owner, { [field.name]: asMarkup(write(field.parts, format), format) });
  }
  if (kind === "address") return (await address?.(entry))?.toString() ?? null;
  const value = await callbacks[kind][name](entry, asMarkup("default", format));
  return value !== undefined && value !== null && write(value, format).trim() === "";
}
