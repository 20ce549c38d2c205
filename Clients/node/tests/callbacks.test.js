import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Html, html, markdown, OptionError, Renderer } from "richtext";
import { document, embed, entry, link, node, response } from "./support.js";

const lamp = entry("lamp", "product", {
  name: "<Desk> *lamp*",
  details: document(node("heading-3", ["Bright"])),
});
const shop = response(document(embed("lamp")), lamp);
const render = (source, settings) => new Renderer(settings).render(source);

test("a plain string is text", async () => {
  const entries = { product: (entry) => entry.fields.name };
  assert.equal(await render(shop, { entries }), "&lt;Desk&gt; *lamp*\n");
  assert.equal(await render(shop, { entries, to: "markdown" }), "&#60;Desk&#62; &#42;lamp&#42;\n");
  assert.equal(await render(shop, { entries, to: "text" }), "<Desk> *lamp*\n");
});

test("callbacks nest, and may be async", async () => {
  const source = response(document(node("heading-2", ["A & ", embed("lamp", "inline")])), lamp);
  const nodes = { heading: (node, content) => html`<b title="${node.level}">${content}</b>` };
  const inlines = { product: async (entry) => html`<i>${await sleep(1, entry.sys.id)}</i>` };
  assert.equal(await render(source, { nodes, inlines }), '<b title="2">A &amp; <i>lamp</i></b>\n');
});

test("undefined asks for the default", async () => {
  assert.equal(await render(shop, { entries: { product: () => {} } }), await render(shop));
});

test("the default can be wrapped", async () => {
  const nodes = { paragraph: (_node, _content, fallback) => html`<div>${fallback}</div>` };
  assert.equal(await render(document("a<"), { nodes }), "<div><p>a&lt;</p></div>\n");
});

test("rich text fields are markup, in linked entries too", async () => {
  const source = response(
    document(embed("shelf")),
    entry("shelf", "shelf", { products: [link("lamp")] }),
    lamp,
  );
  const entries = { shelf: ({ fields }) => fields.products.map((product) => product.fields.details) };
  const nodes = { heading: (_, content) => html`<b>${content}</b>` };
  assert.equal(await render(source, { entries, nodes }), "<b>Bright</b>\n");
});

test("a JSON field can't forge markup", async () => {
  const data = { sys: { id: "x" }, fields: { a: "<" }, rendered: { a: ["<script>"] } };
  const source = response(document(embed("box")), entry("box", "box", { data }));
  assert.equal(await render(source, { entries: { box: ({ fields }) => fields.data.fields.a } }), "&lt;\n");
});

test("only holes that are used cost a callback, and only one", async () => {
  let calls = 0;
  const source = response(document(node("embedded-asset-block", [], { target: link("a", "Asset") })));
  const file = { url: "//images.example/a.png", contentType: "image/png" };
  source.includes.Asset = [{ sys: { type: "Asset", id: "a" }, fields: { title: "A", file } }];
  const count = () => String(++calls);
  assert.equal(await render(source, { nodes: { image: count, asset: () => "hidden" } }), "hidden\n");
  assert.equal(await render(source, { nodes: { image: count, asset: () => null } }), "1\n");
  await render(document(node("blockquote", [node("paragraph", ["a"])])), {
    nodes: { blockquote: () => null, paragraph: count },
  });
  assert.equal(calls, 2);
});

test("lines in Markdown stay in their quote", async () => {
  const nodes = { paragraph: (_, content) => markdown`${content}\nmore` };
  const source = document(node("blockquote", [node("paragraph", ["a"])]));
  assert.equal(await render(source, { to: "markdown", nodes }), "> a\n> more\n");
});

test("a callback can call the renderer", async () => {
  const product = async () => new Html(await renderer.render("**Hi**", { from: "markdown" }));
  const renderer = new Renderer({ entries: { product }, processes: 1 });
  assert.equal(await renderer.render(shop), "<p><strong>Hi</strong></p>\n\n");
});

test("an error in a callback reaches the caller", async () => {
  const renderer = new Renderer({ entries: { product: (entry) => entry.fields.price.amount } });
  await assert.rejects(renderer.render(response(document(embed("lamp"), embed("lamp")), lamp)), TypeError);
  assert.equal(await renderer.render(document("Hi")), "<p>Hi</p>\n");
});

test("another format goes without the callbacks", async () => {
  const renderer = new Renderer({ nodes: { paragraph: () => html`<br>` } });
  assert.equal(await renderer.render(document("Hi"), { to: "text" }), "Hi\n");
});

test("a format without callbacks is refused", () => {
  assert.throws(() => new Renderer({ to: "hast", entries: { product: () => "" } }), OptionError);
});
