import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { createElement, Fragment } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { Renderer } from "richtext";
import { document, embed, entry, inRepository, node, response } from "./support.js";

// Debian's parse5 finds its own dependencies through NODE_PATH, which only `require` reads.
const { parseFragment } = createRequire(import.meta.url)("parse5");
const renderer = new Renderer({ onWarning: () => {} });
const lamp = entry("lamp", "product", { name: "<Lamp>", details: document(node("heading-3", ["Bright"])) });
// React reports a wrong prop, a missing key or misplaced white space this way.
console.error = (...message) => assert.fail(message.join(" "));

async function withReact(source, options, using = renderer) {
  return renderToStaticMarkup(await using.elements(source, { createElement, Fragment, ...options }));
}

/** A tree of parse5 or of hast as `[tag, attributes, ...children]`, with HTML's own names for attributes. */
function outline(tree, normalise = (text) => text) {
  if (!tree.tagName && tree.value !== undefined) return normalise(tree.value, tree.parentNode);
  const attributes = tree.attrs?.map(({ name, value }) => [name, name === "style" ? normalise(value) : value]);
  const children = (tree.childNodes ?? tree.children).map((child) => outline(child, normalise));
  return [tree.tagName, Object.fromEntries(attributes ?? attributesOf(tree)), ...children.filter(Boolean)];
}

function attributesOf({ properties = {} }) {
  return Object.entries(properties).map(([property, value]) => {
    const dashed = /^(aria|data)[A-Z]/.test(property) ? property.replace(/[A-Z]/g, "-$&") : property;
    const name = property === "className" ? "class" : dashed.toLowerCase();
    return [name, value === true ? "" : [value].flat().join(name === "srcset" ? ", " : " ")];
  });
}

/** React writes no white space between the parts of a table, and none in a style. */
function asReactWrites(text, parent) {
  if (!parent) return text.replace(/\s|;$/g, "");
  return ["table", "thead", "tbody", "tr"].includes(parent.tagName) ? text.trim() : text;
}

const fixtures = readdirSync(inRepository("Fixtures")).map((name) => `Fixtures/${name}/input.json`);
const cases = fixtures.filter((path) => existsSync(inRepository(path))).map((path) => [path, renderer]);
const withTemplates = new Renderer({ templates: inRepository("Examples/Templates"), onWarning: () => {} });
cases.push(["Examples/Templates/space.json", withTemplates]);

for (const [path, using] of cases) {
  const source = readFileSync(inRepository(path));
  const options = { all: true, highlight: true, headingIds: true, linkTarget: "_blank" };

  test(`hast is what parse5 makes of the HTML for ${path}`, async () => {
    const pages = (await using.convert(source, options)).documents;
    const trees = (await using.convert(source, { ...options, to: "hast" })).documents;
    assert.ok(trees.length > 0);
    assert.deepEqual(
      trees.map(({ output }) => outline(output)),
      pages.map(({ output }) => outline(parseFragment(output))),
    );
  });

  test(`React writes the same HTML for ${path}`, async () => {
    assert.deepEqual(
      outline(parseFragment(await withReact(source, options, using)), asReactWrites),
      outline(parseFragment(await using.render(source, options)), asReactWrites),
    );
  });
}

test("components nest, and get rich text fields as elements", async () => {
  const source = response(document(embed("lamp"), node("paragraph", [embed("lamp", "inline")])), lamp);
  const page = await withReact(source, {
    entries: { product: ({ entry }) => createElement("aside", null, entry.fields.details) },
    inlines: { product: ({ entry }) => entry.fields.name },
    nodes: { heading: ({ node, children }) => createElement("b", { title: node.level }, children) },
  });
  assert.equal(page, '<aside><b title="3">Bright</b></aside>\n<p>&lt;Lamp&gt;</p>\n');
});

test("a component can show the default", async () => {
  const nodes = { paragraph: ({ fallback }) => createElement("div", null, fallback) };
  assert.equal(await withReact(document("Hi"), { nodes }), "<div><p>Hi</p></div>\n");
});

test("components for a table get no white space", async () => {
  const row = node("table-row", [
    node("table-cell", [node("paragraph", ["a"])]),
    node("table-cell", [node("paragraph", ["b"])]),
  ]);
  const as =
    (tag) =>
    ({ children }) =>
      createElement(tag, null, children);
  const nodes = { table: as("table"), "table-row": as("tr"), "table-cell": as("td") };
  const page = await withReact(document(node("table", [row, row])), { nodes });
  assert.equal(page, `<table>${"<tr><td>a</td><td>b</td></tr>".repeat(2)}</table>\n`);
});

test("any createElement will do", async () => {
  const tree = await renderer.elements(document("Hi"), { createElement: (...parts) => parts, Fragment: "all" });
  assert.deepEqual(tree, ["all", null, ["p", {}, "Hi"], "\n"]);
});
