import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import * as richtext from "richtext";
import { installed } from "./support.js";

const manifest = JSON.parse(readFileSync(join(installed, "package.json")));

test("the command is there, and has the package's version", () => {
  assert.equal(
    String(execFileSync("node_modules/.bin/richtext", ["--version"])),
    `richtext ${manifest.version}\n`,
  );
});

test("it names its platform, and no dependencies", () => {
  assert.deepEqual(
    [manifest.os, manifest.cpu, manifest.dependencies],
    [[process.platform], [process.arch], undefined],
  );
});

test("it holds the licences", () => {
  const licences = readdirSync(join(installed, "licenses"));
  assert.ok(licences.includes("LICENSE") && licences.includes("unicode-data"));
});

const use = 'new Renderer().render("Hi", { from: "markdown" }).then(console.log)';

test("require works without Node's support for requiring a module", () => {
  const flags = ["--no-experimental-require-module"].filter((flag) =>
    process.allowedNodeEnvironmentFlags.has(flag),
  );
  writeFileSync("use.cjs", `const { Renderer } = require("richtext"); ${use}`);
  assert.equal(String(execFileSync(process.execPath, [...flags, "use.cjs"])), "<p>Hi</p>\n\n");
});

for (const [format, file] of Object.entries({ cjs: "out/bundle.cjs", esm: "out/bundle.mjs" })) {
  test(`a bundle finds the program as ${format}`, () => {
    const options = [
      "--bundle",
      "--platform=node",
      `--format=${format}`,
      `--outfile=${file}`,
      "--log-level=error",
    ];
    execFileSync("esbuild", options, { input: `import { Renderer } from "richtext"; ${use}` });
    assert.equal(String(execFileSync(process.execPath, [resolve(file)], { cwd: "/" })), "<p>Hi</p>\n\n");
  });
}

test("TypeScript finds a type for every export, and refuses a wrong option", () => {
  const code = `
    import { ${Object.keys(richtext)} } from "richtext";
    const renderer = new Renderer({ entries: { product: async (entry) => html\`<b>\${entry.fields.name}</b>\` } });
    const page: string = await renderer.render({}, { headingIds: true });
    interface Product { sys: { id: string }; fields: { name: string } }
    new Renderer({ entries: { product: (entry: Product) => entry.fields.name }, nodes: { "heading-2": () => "" } });
    new Renderer<"gauge">({ nodes: { gauge: (node) => node.data.level } });
    // @ts-expect-error
    new Renderer({ nodes: { headnig: () => "" } });
    // @ts-expect-error
    renderer.render({}, { to: "pdf" });`;
  writeFileSync("use.ts", code);
  const options = "--strict --noEmit --target es2022 --lib es2022 --module node16 --skipDefaultLibCheck".split(
    " ",
  );
  assert.equal(String(execFileSync("tsc", [...options, "use.ts"])), "");
});
