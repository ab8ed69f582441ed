// What the table says to the player, on the screen and to screen readers.

import { cardName, word } from "../board/faces.js";

/** @import { Intent, State } from "../types" */

const REMARK_MS = 5000;
let remarkTimer = 0;

export const byId = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Fills one of the page's notices, or clears it when there is no text.
 * @param {"connection" | "tip" | "offer" | "busy" | "remark"} id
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

/** A notice that goes away by itself. */
export function remark(text = "") {
  notify("remark", text);
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => notify("remark"), REMARK_MS);
}

/** @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** What happened between two states, in words. */
export function describe(
  /** @type {State} */ after,
  /** @type {State} */ before,
  /** @type {Intent | null} */ intent,
) {
  const said = [];
  if (after.undos > before.undos) said.push(intent?.do === "restart" ? "Restarted." : "Undone.");
  else if (after.stock < before.stock) {
    const row = after.columns.flatMap(({ up }) => up.slice(-1).map(cardName));
    said.push(`Dealt. The columns end in: ${row.join(", ")}.`);
  }
  after.columns.forEach(({ down, up }, index) => {
    const was = before.columns[index];
    const came = down + up.length - was.down - was.up.length;
    if (came > 0 && came <= up.length && after.stock === before.stock) {
      said.unshift(`Moved the ${cardName(up[up.length - came])} to column ${index + 1}.`);
    }
    if (down < was.down) said.push(`Turned the ${cardName(up[0])}.`);
    if (came && !up.length) said.push(`Column ${index + 1} is empty.`);
  });
  for (const suit of after.runs.slice(before.runs.length))
    said.push(`Completed a run of ${word(suit)}.`);
  return said.join(" ");
}

/** Asks before something that cannot be taken back. @returns {Promise<boolean>} */
export function confirm(/** @type {"restart" | "resign" | "solve"} */ question) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(`confirm-${question}`));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.onclose = () => answer(dialog.returnValue === "yes");
  });
}
