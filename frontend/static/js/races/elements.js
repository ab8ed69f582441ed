// Finding and making the elements of race pages. Names only ever go in as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Leaves text that has not changed alone, so that it is not announced again. */
export function write(/** @type {Element} */ element, /** @type {string} */ text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} message Empty to clear it. */
export function notice(message) {
  write(byId("race-notice"), message);
  byId("race-notice").hidden = !message;
}
