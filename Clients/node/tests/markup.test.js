import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Html, html, markdown } from "richtext";
import { inRepository } from "./support.js";

for (const [name, to, template, values, expected] of JSON.parse(
  readFileSync(inRepository("Clients/markup-cases.json")),
)) {
  test(`escapes ${name}`, () => {
    const pieces = Object.assign(template.split("{}"), { raw: template.split("{}") });
    const fill = () => String({ html, markdown }[to](pieces, ...values));
    if (expected === null) assert.throws(fill, /only a number/);
    else assert.equal(fill(), expected);
  });
}

test("markup is not escaped again", () => {
  const items = ["<", "&"].map((item) => html`<li>${item}</li>`);
  assert.equal(String(html`<ul>${items}</ul>`), "<ul><li>&lt;</li><li>&amp;</li></ul>");
});

test("markup in an attribute is text", () => {
  assert.equal(String(html`<p title="${new Html('<a b="c">')}">`), '<p title="&lt;a b=&quot;c&quot;&gt;">');
});

test("formats don't mix", () => assert.throws(() => markdown`${html`<br>`}`, /can't be written/));

test("a string is no template", () => assert.throws(() => html("<b>"), /is a tag/));

test("a promise must be awaited", () => assert.throws(() => html`${Promise.resolve("a")}`, /await/));
