// Turns the program's compact tree into the elements of React, or of anything else with a `createElement`.

import { ownContent, takeRichText } from "./holes.js";

// React warns of white space between the parts of a table.
const tableParts = new Set(["table", "thead", "tbody", "tfoot", "tr", "colgroup"]);
// Children are arguments, and the stack has no room for very many.
const mostChildren = 5000;

/**
 * All the documents as one fragment.
 * @type {(documents: { output: any, holes?: any[] }[], options: import("../richtext.js").ElementOptions<any, string>) => any}
 */
export function toElements(documents, options) {
  const { createElement, Fragment } = options;
  /** @type {unknown[]} */
  let filled = [];

  /** @type {(type: unknown, props: object | null, children: unknown[]) => unknown} */
  function element(type, props, children) {
    if (children.length <= mostChildren) return createElement(type, props, ...children);
    const groups = Array.from({ length: Math.ceil(children.length / mostChildren) }, (_, index) =>
      element(Fragment, null, children.slice(index * mostChildren, (index + 1) * mostChildren)),
    );
    return element(type, props, groups);
  }

  /**
   * An element is `[tag, props, ...children]`, a text is a string, and a hole is its number.
   * @type {(nodes: any[], parent?: string, start?: number) => unknown[]}
   */
  function convert(nodes, parent = "", start = 0) {
    const children = [];
    const keepsSpace = !tableParts.has(parent);
    for (let index = start; index < nodes.length; index++) {
      const node = nodes[index];
      if (typeof node === "number") children.push(filled[node]);
      else if (typeof node !== "string") children.push(convertElement(node));
      else if (keepsSpace || node.trim()) children.push(node);
    }
    return children;
  }

  /** @type {(node: any[]) => unknown} */
  function convertElement(node) {
    const tag = node[0];
    const props = node[1] ?? {};
    if (typeof props.style === "string") props.style = toStyle(props.style);
    if (tag !== "script" && tag !== "style") return element(tag, props, convert(node, tag, 2));
    // React would escape a style sheet or a script that is a child.
    return createElement(tag, { ...props, dangerouslySetInnerHTML: { __html: node.slice(2).join("") } });
  }

  /** @type {(hole: any) => unknown} */
  function fill(hole) {
    const components = /** @type {Record<string, any>} */ (options)[hole.kind];
    const parent = { table: "table", "table-row": "tr" }[/** @type {string} */ (hole.name)];
    const children = convert(hole.content ?? [], parent);
    filled[ownContent] = element(Fragment, null, children);
    const fallback = element(Fragment, null, convert(hole.default));
    for (const { owner, name, parts } of takeRichText(hole)) {
      Object.assign(owner, { [name]: element(Fragment, null, convert(parts)) });
    }
    const props = hole.kind === "nodes" ? { node: hole.node, fallback } : { entry: hole.entry, fallback };
    return element(components[hole.name], props, children);
  }

  const blocks = documents.flatMap(({ output, holes = [] }) => {
    // A hole refers only to those before it. An element calls its component only if it is shown.
    filled = [];
    for (const hole of holes) filled.push(fill(hole));
    return convert(output.children);
  });
  return element(Fragment, null, blocks);
}

/** @type {(css: string) => Record<string, string>} */
function toStyle(css) {
  // A semicolon in quotes or parentheses doesn't end a declaration.
  const declarations = css.matchAll(/([\w-]+)\s*:((?:"[^"]*"|'[^']*'|\([^()]*\)|[^;])*)/g);
  const style = Array.from(declarations, ([, name, value]) => {
    const key = name.startsWith("--") ? name : name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    return [key, value.trim()];
  });
  return Object.fromEntries(style);
}
