// Finds the program in the installed package, also from a bundle that this code has been copied into.

import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { ProgramError } from "./errors.js";

/** @returns {string} */
export function findProgram() {
  const here = typeof __filename === "string" ? __filename : import.meta.url;
  for (const start of [here, process.argv[1], resolve("index.js")]) {
    try {
      return join(dirname(createRequire(start).resolve("richtext/package.json")), "bin", "richtext");
    } catch {
      // The package can't be reached from there.
    }
  }
  throw new ProgramError("the package richtext isn't installed here: install it, or set program");
}
