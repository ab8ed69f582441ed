// Finds the parts of a page, with their types.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} type @param {ParentNode} within @returns {T}
 */
export function part(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}.`);
}
