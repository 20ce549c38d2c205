// Contentful's SDK puts each target in place of its link, which makes cycles and many copies of one entry.

/**
 * The same data with links again, and with their targets beside it, each once. The source is not changed.
 * @type {(source: unknown) => unknown}
 */
export function withLinksRestored(source) {
  const written = new Set();
  const targets = new Set();

  /**
   * It copies only what holds a target.
   * @type {(value: any, isInContent: boolean) => unknown}
   */
  function restore(value, isInContent) {
    const isResource = (value.sys?.type === "Entry" || value.sys?.type === "Asset") && "fields" in value;
    if (isResource && isInContent) {
      targets.add(value);
      return { sys: { type: "Link", linkType: value.sys.type, id: value.sys.id } };
    }
    if (isResource) written.add(value);
    const holdsContent = isInContent || isResource || "nodeType" in value;
    let result = value;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const member = value[key];
      if (typeof member !== "object" || member === null) continue;
      const restored = restore(member, holdsContent);
      if (restored === member) continue;
      if (result === value) result = Array.isArray(value) ? [...value] : { ...value };
      result[key] = restored;
    }
    return result;
  }

  if (typeof source !== "object" || source === null) return source;
  const main = restore(source, false);
  const includes = [];
  // The set grows while it is read.
  for (const target of targets) {
    if (!written.has(target)) includes.push(restore(target, false));
  }
  return includes.length > 0 ? [main, { items: [], includes }] : main;
}
