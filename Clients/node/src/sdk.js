// Contentful's SDK puts each target in place of its link, which makes cycles and many copies of one entry.

/**
 * The same data with links again, and with their targets beside it, each once. The source is not changed.
 * @type {(source: unknown) => unknown}
 */
export function withLinksRestored(source) {
  const written = new Set();
  const targets = new Set();
  /** @type {string | undefined} The space of the first entry, which plain links stay in. */
  let home;

  /**
   * It copies only what holds a target.
   * @type {(value: any, isInContent: boolean, isCrossSpace?: boolean) => unknown}
   */
  function restore(value, isInContent, isCrossSpace = false) {
    const isResource = (value.sys?.type === "Entry" || value.sys?.type === "Asset") && "fields" in value;
    if (isResource) {
      const space = value.sys.space?.sys?.id;
      if (!isCrossSpace) home ??= space;
      if (isInContent) {
        targets.add(value);
        return linkTo(value.sys, space !== undefined && (isCrossSpace || space !== home));
      }
      written.add(value);
    }
    const holdsContent = isInContent || isResource || "nodeType" in value;
    const crossesSpaces = "nodeType" in value ? /resource-/.test(value.nodeType) : isCrossSpace && !isResource;
    let result = value;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const member = value[key];
      if (typeof member !== "object" || member === null) continue;
      const restored = restore(member, holdsContent, crossesSpaces);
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
    if (!written.has(target)) includes.push(restore(target, false, true));
  }
  // The program takes the space of the first resource for the home.
  includes.sort((one, other) => Number(isFrom(other, home)) - Number(isFrom(one, home)));
  return includes.length > 0 ? [main, { items: [], includes }] : main;
}

/** @type {(resource: any, space: string | undefined) => boolean} */
const isFrom = (resource, space) => resource.sys.space?.sys?.id === space;

/**
 * Two spaces may have the same id, so a link to another one names its space.
 * @type {(sys: any, namesSpace: boolean) => object}
 */
function linkTo({ type, id, space, environment }, namesSpace) {
  if (!namesSpace) return { sys: { type: "Link", linkType: type, id } };
  const folder = type === "Entry" ? "entries" : "assets";
  const path = `spaces/${space.sys.id}/environments/${environment?.sys?.id ?? "master"}/${folder}/${id}`;
  return {
    sys: { type: "ResourceLink", linkType: `Contentful:${type}`, urn: `crn:contentful:::content:${path}` },
  };
}
