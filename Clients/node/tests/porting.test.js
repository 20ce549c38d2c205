// The manual's table for people who come from Contentful's renderers, row by row, and what their code relies on.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createElement, Fragment } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { html, markdown, OptionError, Renderer } from "richtext";
import { document, embed, entry, inRepository, link, node, response } from "./support.js";

const about = entry("about", "page", { title: "About", slug: "about" });
const lamp = entry("lamp", "product", { name: "Lamp", maker: link("about"), details: document("Bright") });
const trial = entry("trial", "trial", { name: "Secret" });
const toAbout = node("paragraph", [node("entry-hyperlink", ["us"], { target: link("about") })]);
const marked = (value, ...marks) => ({
  nodeType: "text",
  value,
  marks: marks.map((type) => ({ type })),
  data: {},
});
const page = (...blocks) => {
  const source = response(document(...blocks), about, lamp, trial);
  const file = { url: "//images.example/a.png", contentType: "image/png", fileName: "a.png" };
  source.includes.Asset = [{ sys: { type: "Asset", id: "a" }, fields: { title: "A", file } }];
  return source;
};
const picture = node("embedded-asset-block", [], { target: link("a", "Asset") });
const table = node("table", [node("table-row", [node("table-header-cell", [node("paragraph", ["h"])])])]);
const renderer = new Renderer({ onWarning: () => {} });
const withReact = async (source, options, using = renderer) =>
  renderToStaticMarkup(await using.elements(source, { createElement, Fragment, ...options }));
console.error = (...message) => assert.fail(message.join(" "));

for (const flavor of [undefined, "contentful"]) {
  const render = async (source, options) => (await renderer.render(source, { flavor, ...options })).trim();

  describe(`with the flavour ${flavor}`, () => {
    test("renderNode takes each of Contentful's types, which wins over our name", async () => {
      const nodes = { "heading-2": (_, content) => html`<i>${content}</i>`, heading: (node) => node.nodeType };
      const output = await render(document(node("heading-2", ["a"]), node("heading-3", ["b"])), { nodes });
      assert.match(output, /^<i>a<\/i>\s*heading-3$/);
      const parts = { "table-header-cell": () => html`<th>own</th>`, "table-cell": () => "no" };
      assert.match(await render(document(table), { nodes: parts }), /<th>own<\/th>/);
      const whole = { document: (_, content) => html`<main>${content}</main>` };
      assert.equal(await render(document("a"), { nodes: whole }), "<main><p>a</p></main>");
    });

    test("node.data has the address, or a type's own values", async () => {
      const source = document(
        node("paragraph", [node("hyperlink", ["a"], { uri: "/b" })]),
        node("gauge", [], { n: 7 }),
      );
      const nodes = { hyperlink: (node) => node.data.uri, gauge: (node) => node.data.n };
      assert.match(await render(source, { nodes }), /^<p>\/b<\/p>\s*7$/);
    });

    test("node.data.target is resolved, or stays a link", async () => {
      const name = ({ data: { target } }) => target.fields?.maker.fields.title ?? `no ${target.sys.id}`;
      const nodes = {
        "embedded-entry-block": name,
        "embedded-asset-block": (node) => node.data.target.fields.file.fileName,
        "entry-hyperlink": (node, content) => html`<a href="/${node.data.target.fields.slug}">${content}</a>`,
      };
      const output = await render(page(embed("lamp"), embed("gone"), picture, toAbout), { nodes });
      assert.match(output, /^About\s*no gone\s*a.png\s*<p><a href="\/about">us<\/a><\/p>$/);
    });

    test("a target's rich text is a document, and is rendered beside it", async () => {
      const both = ({ data: { target } }) => [target.fields.details.nodeType, target.rendered.details];
      const output = await render(page(embed("lamp")), { nodes: { "embedded-entry-block": both } });
      assert.equal(output, "document<p>Bright</p>");
    });

    test("renderMark and renderText keep each other's work", async () => {
      const source = document(node("paragraph", [marked("a", "bold", "underline")]));
      const nodes = {
        bold: (_, content) => html`<em>${content}</em>`,
        text: (node) => node.text.toUpperCase(),
      };
      assert.match(await render(source, { nodes }), /^<p>(<em><u>A<\/u><\/em>|<u><em>A<\/em><\/u>)<\/p>$/);
    });

    test("pictures and code have callbacks, and links a target", async () => {
      const web = node("paragraph", [node("hyperlink", ["a"], { uri: "https://a.example" })]);
      const source = page(picture, node("paragraph", [marked("x\ny", "code")]), web);
      const nodes = { image: () => "picture", code: () => "code" };
      assert.match(
        await render(source, { nodes, linkTarget: "_blank" }),
        /^picture\s*code\s*<p><a [^>]*target="_blank"/,
      );
    });

    test("a function gives addresses, without source maps", async () => {
      const source = page(toAbout, embed("lamp"));
      source.includes.Entry[0] = entry("about", "page", {
        title: "About",
        slug: "about\u200b\u200c\u200b\u200d",
      });
      const address = async (entry) => `/de/${entry.fields.slug.toLowerCase()}`;
      assert.match(await render(source, { address }), /<a href="\/de\/about">us<\/a>/);
    });

    test("a row's component stands in a tbody", async () => {
      const Row = ({ children }) => createElement("tr", { id: "r" }, children);
      const output = await withReact(document(table), { flavor, nodes: { "table-row": Row } });
      assert.match(output, /<table><t(head|body)><tr id="r">/);
    });
  });
}

test("documentToReactComponents gets the same nodes", async () => {
  const Link = ({ node, children }) => createElement("a", { href: node.data.target.fields.slug }, children);
  const Product = ({ node }) => node.data.target.rendered.details;
  const nodes = { "entry-hyperlink": Link, "embedded-entry-block": Product };
  assert.equal(
    await withReact(page(toAbout, embed("lamp")), { nodes }),
    '<p><a href="about">us</a></p>\n<p>Bright</p>\n',
  );
});

test("documentToPlainTextString has a separator", async () => {
  assert.equal(await renderer.render(document("a\nb", "c"), { to: "text", separator: " " }), "a\nb c");
});

test("getRichTextEntityLinks is links", async () => {
  const links = await renderer.links(page(toAbout, picture, toAbout));
  assert.deepEqual(links, [link("about").sys, link("a", "Asset").sys]);
});

test("a paragraph has its words, whatever is in it", async () => {
  const words = `Q&A <b> "it's"\n{{ x }} `;
  const anchor = node("hyperlink", ["here"], { uri: "/a?b>c" });
  const source = node("document", [node("paragraph", [marked(words, "bold"), anchor])]);
  for (const options of [{}, { flavor: "contentful" }, { nodes: { bold: () => "other" } }]) {
    const seen = [];
    const paragraph = (properties) => void seen.push({ ...properties }.text);
    await new Renderer({ nodes: { paragraph } }).render(source, options);
    assert.deepEqual(seen, [`${words}here`]);
  }
});

test("a returned string is text", async () => {
  assert.equal(await renderer.render(document("a"), { nodes: { paragraph: () => "<p>" } }), "&lt;p&gt;\n");
});

test("a hidden type stays hidden in every format", async () => {
  const entries = { product: (entry) => html`<b>${entry.fields.details}</b>`, "*": () => "" };
  const own = new Renderer({ entries });
  const source = page(embed("lamp"), embed("trial"));
  const formats = [
    {},
    { to: "text" },
    { to: "markdown" },
    { to: "hast" },
    { to: "terminal" },
    { to: "text", chunks: 500 },
  ];
  const outputs = await Promise.all(
    formats.map(async (options) => JSON.stringify(await own.convert(source, options))),
  );
  for (const output of [...outputs, await withReact(source, {}, own)]) {
    assert.match(output, /Bright/);
    assert.doesNotMatch(output, /Secret/);
  }
});

test("an unset field gives nothing, and a misspelt type a warning", async () => {
  const own = new Renderer({
    files: [inRepository("Examples/Templates/space.json")],
    entries: { galery: () => "" },
  });
  assert.equal(await own.render(undefined), "");
  assert.equal(await renderer.render(null, { locale: "en-US" }), "");
  const { findings } = await own.convert(undefined, { entry: "hire" });
  assert.match(findings[0].message, /"galery", which is no content type; did you mean gallery\?/);
  await assert.rejects(renderer.render(document("a"), { nodes: { headnig: () => "" } }), OptionError);
});

test("a configuration may be a value", async () => {
  const own = new Renderer({ config: { contentTypes: { page: { url: "/c/{{ entry.slug }}" } } } });
  assert.match(await own.render(page(toAbout)), /href="\/c\/about"/);
});

test("allowScheme reaches the helpers, in that render only", async () => {
  const nodes = { paragraph: async () => markdown`[a](${await "sms:1"})` };
  const options = { to: "markdown", nodes };
  assert.equal(await renderer.render(document("a"), { ...options, allowScheme: ["sms"] }), "[a](sms:1)\n");
  assert.equal(await renderer.render(document("a"), options), "[a](about:invalid)\n");
});

test("an empty GraphQL collection is a list", async () => {
  const block = [{ __typename: "Faq", sys: { id: "f" }, itemsCollection: { items: [] } }];
  const entries = { faq: (entry) => JSON.stringify(entry.fields.itemsCollection) };
  assert.equal(
    await renderer.render({ json: document(embed("f")), links: { entries: { block } } }, { entries }),
    "[]\n",
  );
});

test("two spaces may have the same id", async () => {
  const inSpace = (space, id, fields) => {
    const own = entry(id, "note", fields);
    return { ...own, sys: { ...own.sys, space: link(space, "Space") } };
  };
  const far = inSpace("far", "terms", { title: "Far", next: inSpace("far", "more", { title: "Far more" }) });
  const body = document(
    node("embedded-resource-block", [], { target: far }),
    node("embedded-entry-block", [], {
      target: inSpace("home", "terms", {
        title: "Home",
        next: inSpace("home", "more", { title: "Home more" }),
      }),
    }),
  );
  const entries = { note: ({ fields }) => `${fields.title}, ${fields.next.fields.title}` };
  for (const source of [body, inSpace("home", "page", { body })]) {
    assert.equal(await renderer.render(source, { entries }), "Far, Far more\nHome, Home more\n");
  }
});

test("very many blocks fit the stack", async () => {
  const source = { nodeType: "document", data: {}, content: Array(70_000).fill(node("hr")) };
  assert.equal((await withReact(source)).split("<hr/>").length, 70_001);
});

test("a busy event loop is no timeout", async () => {
  const own = new Renderer({ timeout: 2000 });
  await own.render(document("a"));
  const reply = own.render(document("a".repeat(500_000)));
  await new Promise(setImmediate);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
  assert.equal((await reply).length, 500_008);
});
