// Serves the guides of a space, such as /hire, with React components for a heading and a gallery.
//
// Install the tarball, react and react-dom, and then run: node server.js Examples/Templates/space.json 3000

import { createServer } from "node:http";
import { createElement, Fragment } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { NotFoundError, Renderer } from "richtext";

/** @param {{ node: import("richtext").NodeProperties, children: import("react").ReactNode }} props */
function Heading({ node, children }) {
  const link = createElement("a", { href: `#${node.anchor}` }, children);
  return createElement(`h${node.level}`, { id: node.anchor }, link);
}

/** @param {{ entry: import("richtext").Entry }} props */
function Gallery({ entry }) {
  /** @type {import("richtext").Entry[]} */
  const pictures = entry.fields.pictures ?? [];
  // A picture that isn't published stays a link, which has no fields.
  const images = pictures
    .filter((picture) => picture.fields)
    .map(({ sys, fields }) => createElement("img", { src: `${sys.url}?w=400`, alt: fields.description ?? "" }));
  return createElement("div", { className: "gallery" }, ...images);
}

const [space, port = "3000"] = process.argv.slice(2);
const renderer = new Renderer({ files: [space], contentType: "guide", headingIds: true });
const components = { createElement, Fragment, nodes: { heading: Heading }, entries: { gallery: Gallery } };

const server = createServer(async (request, response) => {
  const slug = request.url?.split(/[/?]/)[1] ?? "";
  try {
    const guide = await renderer.elements(null, { ...components, entry: slug });
    const page = renderToStaticMarkup(createElement("article", null, guide));
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>${page}`);
  } catch (error) {
    if (!(error instanceof NotFoundError)) console.error(error);
    response.writeHead(error instanceof NotFoundError ? 404 : 500).end();
  }
});

server.listen(Number(port), "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${address.port}`);
});
