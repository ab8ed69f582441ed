// What the table says to the player, on the screen and to screen readers.

import { gettext } from "../words.js";

/** Slow readers get this long for each letter, on top of the time to notice a remark. */
const LETTER_MS = 50;
const NOTICING_MS = 3000;
let remarkTimer = 0;

export const byId = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Fills one of the page's notices, or clears it when there is no text.
 * @param {"connection" | "tip" | "offer" | "busy" | "remark" | "queue"} id
 * @param {Record<string, () => unknown>} buttons Each also clears the notice.
 */
export function notify(id, text = "", buttons = {}) {
  const notice = byId(id);
  const row = Object.assign(document.createElement("span"), { className: "row" });
  for (const [textContent, act] of Object.entries(buttons)) {
    const onclick = () => {
      notify(id);
      act();
    };
    const button = document.createElement("button");
    row.append(Object.assign(button, { className: "button small", textContent, onclick }));
  }
  notice.textContent = text;
  if (row.childElementCount) notice.append(row);
}

export const closeButton = () => ({ [gettext("Close")]() {} });

/** A notice that goes away by itself. */
export function remark(text = "") {
  notify("remark", text);
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => notify("remark"), NOTICING_MS + text.length * LETTER_MS);
}

/** @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** Asks the question of the dialog `confirm-<name>`. @returns {Promise<boolean>} */
export function confirm(/** @type {string} */ name) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(`confirm-${name}`));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.onclose = () => answer(dialog.returnValue === "yes");
  });
}

/**
 * Uses a module that loads on demand, and says so if that fails.
 * @template Module @param {Promise<Module>} loading @param {(module: Module) => unknown} use
 */
export function extra(loading, use) {
  loading.then(use).catch(() => {
    const buttons = { [gettext("Reload")]: () => location.reload(), ...closeButton() };
    notify("offer", gettext("Part of the page did not load."), buttons);
  });
}
