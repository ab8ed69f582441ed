// Finds the parts of a page, with their types.

/** @template {Element} T @param {string} selector @param {new () => T} type @returns {T} */
export function part(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}.`);
}
