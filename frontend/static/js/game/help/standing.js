// What the game counts for: its mark in the head, and the questions before help is taken.

import { byId, confirm } from "../notices.js";

/** @import { Table } from "../../types" */

const mark = byId("standing");
const form = (/** @type {string} */ id) => /** @type {HTMLFormElement} */ (byId(id));

/** Help may have been taken on another device. @param {Table} table */
export function start(table) {
  async function refresh() {
    if (document.hidden || !table.setup.ranked) return;
    const answer = await fetch(mark.dataset.url ?? "").catch(() => null);
    if (answer?.ok && (await answer.json()).counts === "helped") tookHelp(table);
  }
  addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", refresh);
}

/** The page has this question only for those who should be asked. @param {Table} table */
export async function mayHint({ setup }) {
  if (!(setup.ranked && byId("confirm-hint") && setup.preferences.ask_before_hint)) return true;
  if (!(await confirm("hint"))) return false;
  if (/** @type {HTMLInputElement} */ (byId("never-ask")).checked) send(form("no-asking"));
  return true;
}

/** @param {Table} table */
export function tookHelp({ setup }) {
  if (!setup.ranked) return;
  setup.ranked = false;
  mark.classList.remove("gold");
  mark.textContent = mark.dataset.helped ?? "";
}

/** So that the result says who played the win. */
export const leaveToSolver = () => send(form("shown"));

/** @param {HTMLFormElement} form */
function send(form) {
  return fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
}
