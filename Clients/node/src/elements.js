// Turns a hast tree into the elements of React, or of anything else with a `createElement`.

import { takeRichText } from "./holes.js";

// React warns of white space between the parts of a table.
const tableParts = new Set(["table", "thead", "tbody", "tfoot", "tr", "colgroup"]);
const commaSeparated = new Set(["accept", "coords", "srcSet"]);

/**
 * The children of a document's root.
 * @type {(document: { output: any, holes?: any[] }, options: import("../richtext.js").ElementOptions<any>) => unknown[]}
 */
export function toElements({ output, holes = [] }, options) {
  const { createElement, Fragment } = options;
  /** @type {unknown[]} */
  const filled = [];

  /** @type {(nodes: any[], parent?: string) => unknown[]} */
  function convert(nodes, parent = "") {
    return nodes.flatMap((node) => {
      if (node.type === "text") return tableParts.has(parent) && !node.value.trim() ? [] : [node.value];
      if (node.type === "hole") return [filled[node.hole]];
      if (node.type !== "element") return [];
      const props = toProps(node.properties);
      // React would escape a style sheet or a script that is a child.
      if (node.tagName === "script" || node.tagName === "style") {
        return [
          createElement(node.tagName, {
            ...props,
            dangerouslySetInnerHTML: { __html: convert(node.children).join("") },
          }),
        ];
      }
      return [createElement(node.tagName, props, ...convert(node.children, node.tagName))];
    });
  }

  /** @param {any[]} nodes */
  const fragment = (nodes) => createElement(Fragment, null, ...convert(nodes));

  // A hole refers only to those before it. An element calls its component only if it is shown.
  for (const hole of holes) {
    const component = options[/** @type {"entries" | "inlines" | "nodes"} */ (hole.kind)]?.[hole.name];
    const fallback = fragment(hole.default);
    if (hole.kind === "nodes") {
      const parent = { table: "table", "table-row": "tr" }[/** @type {string} */ (hole.name)];
      filled.push(createElement(component, { node: hole.node, fallback }, ...convert(hole.content, parent)));
    } else {
      for (const { fields, name, parts } of takeRichText(hole.entry)) fields[name] = fragment(parts);
      filled.push(createElement(component, { entry: hole.entry, fallback }));
    }
  }
  return convert(output.children);
}

/** @type {(properties: Record<string, unknown>) => Record<string, unknown>} */
function toProps(properties) {
  const props = Object.entries(properties).map(([name, value]) => {
    if (name === "style") return [name, toStyle(String(value))];
    const joined = Array.isArray(value) ? value.join(commaSeparated.has(name) ? ", " : " ") : value;
    if (/^aria[A-Z]/.test(name)) return [`aria-${name.slice(4).toLowerCase()}`, joined];
    if (/^data[A-Z\d]/.test(name))
      return [
        `data${name
          .slice(4)
          .replace(/^\d|[A-Z]/g, "-$&")
          .toLowerCase()}`,
        joined,
      ];
    return [name, joined];
  });
  return Object.fromEntries(props);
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
