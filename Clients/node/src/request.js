// Turns an input and its options into a request, and the reply into a result or an error.

import { NotFoundError, OptionError, RenderError, RichTextError, UnreadableError } from "./errors.js";
import { withLinksRestored } from "./sdk.js";

/** @type {Record<string, typeof RichTextError>} */
const errorsByCode = {
  1: UnreadableError,
  2: NotFoundError,
  3: RenderError,
  4: RenderError,
  "-32602": OptionError,
  "-32700": UnreadableError,
};
// The errors that bytes which aren't one JSON value can cause in the request around them.
const malformedRequest = [-32700, -32600, -32602];

/** @type {(pool: import("./program.js").Pool, method: string, source: unknown, options: object) => Promise<any>} */
export async function call(pool, method, source, options) {
  // The last of two equal keys wins. Ours follow the input, so that crafted bytes can't allow what we don't.
  /** @type {Record<string, unknown>} */
  const params = { "allow-scheme": null, drafts: null, edits: null };
  for (const [name, value] of Object.entries(options)) {
    params[name.replace(/[A-Z]/g, "-$&").toLowerCase()] = value ?? null;
  }
  const ending = `${JSON.stringify(params).slice(1)},"jsonrpc":"2.0","id":1,"method":"${method}"}\n`;
  /** @param {string | Uint8Array} input */
  const ask = (input) => pool.ask(['{"params":{"input":', input, ",", ending]);

  let reply;
  if (source === undefined || source === null) {
    reply = await pool.ask(['{"params":{', ending]);
  } else if (typeof source === "string" || source instanceof Uint8Array || source instanceof ArrayBuffer) {
    const bytes = typeof source === "string" ? Buffer.from(source) : asBuffer(source);
    const isMarkup = params.from === "markdown" || params.from === "html";
    // Not parsing the JSON here is what makes the client fast.
    if (!isMarkup && /^\s*[{[]/.test(bytes.toString("latin1", 0, 64))) reply = await ask(onOneLine(bytes));
    // As a string it may be JSON Lines too, and an error names the true line.
    if (!reply || malformedRequest.includes(reply.error?.code))
      reply = await ask(JSON.stringify(decode(bytes)));
  } else {
    // Contentful refuses resolved links, so `validate` has to see them.
    reply = await ask(JSON.stringify(method === "validate" ? source : withLinksRestored(source)));
  }
  if (!reply.error) return reply.result;
  throw new (errorsByCode[reply.error.code] ?? RichTextError)(reply.error.message, reply.error.data?.findings);
}

/** @param {Uint8Array | ArrayBuffer} bytes */
function asBuffer(bytes) {
  return bytes instanceof Uint8Array
    ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    : Buffer.from(bytes);
}

/**
 * The JSON with spaces for line breaks, which are only white space there.
 * @param {Buffer} json
 */
function onOneLine(json) {
  const copy = Buffer.from(json);
  for (let index = copy.indexOf(0x0a); index >= 0; index = copy.indexOf(0x0a, index)) copy[index] = 0x20;
  return copy;
}

/** @param {Buffer} bytes */
function decode(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const message = "the input is not valid UTF-8";
    throw new UnreadableError(message, [{ rule: "malformed", severity: "error", message }]);
  }
}
