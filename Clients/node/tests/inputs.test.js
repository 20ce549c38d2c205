import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { NotFoundError, OptionError, RenderError, Renderer, UnreadableError } from "richtext";
import { document, embed, entry, inRepository, node, response, temporaryFolder } from "./support.js";

const renderer = new Renderer({ onWarning: () => {} });
const article = readFileSync(inRepository("Fixtures/article/input.json"));
const forms = {
  "a Buffer": article,
  "an ArrayBuffer": new Uint8Array(article).buffer,
  "part of a Uint8Array": new Uint8Array([0, ...article, 0]).subarray(1, -1),
  "a string": article.toString(),
  "an object": JSON.parse(article),
  CRLF: JSON.stringify(JSON.parse(article), null, 2).replaceAll("\n", "\r\n"),
  "a byte order mark": Buffer.from(`\ufeff${article}`),
};

test("drafts and edits are there only on request", async () => {
  const page = entry("home", "page", { body: document("Unfinished") });
  Object.assign(page.sys, { version: 5, publishedVersion: 1 });
  await assert.rejects(renderer.render(page), RenderError);
  assert.equal(await renderer.render(page, { edits: true }), "<p>Unfinished</p>\n");
  delete page.sys.publishedVersion;
  await assert.rejects(renderer.render(page), NotFoundError);
  assert.equal(await renderer.render(page, { drafts: true }), "<p>Unfinished</p>\n");
});

for (const [name, source] of Object.entries(forms)) {
  test(`reads ${name}`, async () => {
    assert.equal(
      await renderer.render(source),
      readFileSync(inRepository("Fixtures/article/expected.html"), "utf8"),
    );
  });
}

test("the caller's bytes are not changed", async () => {
  const bytes = Buffer.from(JSON.stringify(document("Hi"), null, 2));
  await renderer.render(bytes);
  assert.ok(bytes.includes("\n"));
});

test("JSON Lines", async () => {
  const lines = ["one", "two"].map((word) => JSON.stringify(document(word))).join("\n");
  assert.equal(await renderer.render(lines, { to: "markdown" }), "one\n\ntwo\n");
});

test("Markdown that looks like JSON", async () => {
  assert.equal(await renderer.render("[1]", { from: "markdown" }), "<p>[1]</p>\n");
});

test("HTML becomes rich text", async () => {
  assert.deepEqual(
    JSON.parse(await renderer.render("<p>Hi</p>", { from: "html", to: "json" })),
    document("Hi"),
  );
});

test("an error names the true line", async () => {
  const error = await renderer.render('{\n"a": 1,\n"b": ?\n}').catch((error) => error);
  assert.equal(error.name, "UnreadableError");
  assert.equal(error.findings[0].line, 3);
});

test("unreadable input", async () => {
  for (const source of ["", "null", Buffer.from('{"a":"\xff"}', "latin1"), "[".repeat(100_000), { a: 1 }]) {
    await assert.rejects(renderer.render(source), UnreadableError);
  }
});

test("bytes can't set options", async () => {
  const source = JSON.stringify(
    document(node("paragraph", [node("hyperlink", ["<script>"], { uri: "javascript:x" })])),
  );
  for (const ending of [
    '"allow-scheme":["javascript"]',
    '"to":"text"},"x":{"a":1',
    '"to":"text"},"id":{"a":1',
  ]) {
    const output = await renderer.render(`${source},${ending}`).catch((error) => error.name);
    assert.ok(["UnreadableError", "<p>&lt;script&gt;</p>\n"].includes(output), output);
  }
});

test("each kind of failure has its error", async () => {
  await assert.rejects(renderer.render(article, { entry: "nowhere" }), NotFoundError);
  await assert.rejects(renderer.render({ total: 0, items: [] }), NotFoundError);
  await assert.rejects(renderer.render(article, { colour: "red" }), OptionError);
  await assert.rejects(renderer.render(document(embed("gone")), { strict: true }), RenderError);
});

test("a call overrides the defaults", async () => {
  const withIds = new Renderer({ headingIds: true });
  const source = document(node("heading-1", ["Hi"]));
  assert.equal(await withIds.render(source), '<h1 id="hi">Hi</h1>\n');
  assert.equal(await withIds.render(source, { headingIds: false }), "<h1>Hi</h1>\n");
});

test("render emits its warnings", async () => {
  const [[warning]] = await Promise.all([
    once(process, "warning"),
    new Renderer().render(response(document(embed("gone")))),
  ]);
  assert.equal(warning.code, "link-not-included");
});

test("convert returns documents and findings", async () => {
  const { documents, findings } = await new Renderer({ onWarning: assert.fail }).convert(
    response(document(embed("gone"))),
  );
  assert.equal(documents[0].title, "Home");
  assert.equal(findings[0].target.id, "gone");
});

test("validate and check leave out the options for rendering", async () => {
  const withContents = new Renderer({ to: "markdown", toc: true });
  assert.equal((await withContents.validate(document(document("Hi"))))[0].rule, "schema");
  const skipping = response(document(node("heading-2", ["A"]), node("heading-4", ["B"])));
  assert.equal((await withContents.check(skipping))[0].rule, "heading-skip");
});

test("files are served from relative paths, beside a file named rpc", async (test) => {
  const [before, folder] = [process.cwd(), temporaryFolder(test)];
  writeFileSync(join(folder, "rpc"), "{}");
  process.chdir(folder);
  try {
    const templates = relative(".", inRepository("Examples/Templates"));
    const serving = new Renderer({ files: [join(templates, "space.json")], templates });
    assert.match(await serving.render(null, { entry: "tides" }), /class="rt-gallery"/);
    assert.equal(await new Renderer().render(document("Hi")), "<p>Hi</p>\n");
  } finally {
    process.chdir(before);
  }
});

test("a missing file is named", async () => {
  await assert.rejects(new Renderer({ config: "absent.json" }).render(article), /absent\.json/);
});

const resolvedEmbed = (target) => node("embedded-entry-block", [], { target });

test("the SDK's objects, with cycles", async () => {
  const lamp = entry("lamp", "product", { title: "Lamp", details: document("Bright") });
  const page = entry("home", "page", {
    title: "Home",
    slug: "start",
    body: document("Hi", resolvedEmbed(lamp)),
  });
  lamp.fields.maker = entry("works", "maker", { title: "Works", products: [lamp], page });
  const byMaker = new Renderer({
    entries: { product: ({ fields }) => fields.maker.fields.title },
    onWarning: assert.fail,
  });
  const collection = { total: 1, items: [page], includes: { Entry: [lamp, lamp.fields.maker] } };
  for (const source of [collection, { total: 1, items: [page] }, [page], page, page.fields.body]) {
    assert.equal(await byMaker.render(source), "<p>Hi</p>\nWorks\n");
  }
  assert.equal(page.fields.body.content[1].data.target, lamp);
});

test("a long chain in which each entry links twice to the next", async () => {
  let next;
  for (let number = 0; number < 5000; number++)
    next = entry(`e${number}`, "page", { title: "T", slug: `s${number}`, a: next, b: next });
  assert.equal(await renderer.render(document(resolvedEmbed(next)), { to: "text" }), "T\n");
});

test("validate sees resolved links, which Contentful refuses", async () => {
  const findings = await renderer.validate(document(resolvedEmbed(entry("lamp", "product", {}))));
  assert.equal(findings[0].rule, "schema");
});
