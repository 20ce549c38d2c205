// Builders of rich text, and a way to watch the program's processes.

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const installed = resolve("node_modules/richtext");
export const program = join(installed, "bin/richtext");
export const inRepository = (path) => join(process.env.RICHTEXT_REPOSITORY, path);

const text = (value) => ({ nodeType: "text", value, marks: [], data: {} });
export const node = (nodeType, content = [], data = {}) => ({
  nodeType,
  data,
  content: content.map((child) => (typeof child === "string" ? text(child) : child)),
});
export const document = (...blocks) =>
  node(
    "document",
    blocks.map((block) => (typeof block === "string" ? node("paragraph", [block]) : block)),
  );
export const link = (id, linkType = "Entry") => ({ sys: { type: "Link", linkType, id } });
export const embed = (id, kind = "block") => node(`embedded-entry-${kind}`, [], { target: link(id) });
export const entry = (id, contentType, fields) => ({
  sys: { id, type: "Entry", locale: "en-US", contentType: link(contentType, "ContentType") },
  fields,
});
export const response = (body, ...linked) => ({
  sys: { type: "Array" },
  items: [entry("home", "page", { title: "Home", slug: "start", body })],
  includes: { Entry: linked },
});

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "richtext-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function script(test, body) {
  const path = join(temporaryFolder(test), "program");
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** The real program, behind a script that notes the id of each process. */
export function watchedProgram(test) {
  const path = script(test, `echo $$ >>"$0.pids"; exec "${program}" "$@"`);
  return { path, pids: () => readFileSync(`${path}.pids`, "utf8").trim().split("\n").map(Number) };
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nobody may ever collect an orphan that has ended.
    return !existsSync("/proc") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z");
  } catch {
    return false;
  }
}

export async function eventually(condition) {
  for (let tries = 0; tries < 3000 && !condition(); tries++) await sleep(10);
  return condition();
}
