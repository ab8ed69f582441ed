// The settings over the table. Each change applies at once, and is saved by itself.

import { fill } from "../game/fragments.js";
import { byId } from "../game/notices.js";
import { gettext } from "../words.js";
import { wear } from "./looks.js";

/** @import { Table } from "../types" */

/** One change is saved after another, so that the last one stands. */
let saving = Promise.resolve();

/** @param {Table} table */
export async function openSettings({ board, setup }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("settings"));
  await saving;
  if (dialog.open) return;
  await fill(dialog);
  const form = /** @type {HTMLFormElement} */ (byId("settings-form"));

  /** @param {Iterable<HTMLInputElement>} inputs */
  function apply(inputs) {
    for (const input of inputs) {
      wear(input);
      if (input.name === "tips") setup.preferences.tips_seen = !input.checked;
      else if (input.type === "checkbox") {
        Object.assign(setup.preferences, { [input.name]: input.checked });
      }
    }
    board.redraw(false);
    document.dispatchEvent(new Event("spiderweb:preferences"));
  }

  form.onchange = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const request = { method: "POST", body: new FormData(form), keepalive: true };
    apply([input]);
    saving = saving.then(async () => {
      const response = await fetch(`${form.action}${input.name}/`, request).catch(() => null);
      if (response?.ok) return;
      byId("settings-fault").textContent = gettext(
        "Not saved. It lasts until you leave this page.",
      );
    });
  };
  form.onsubmit = () => false;
  dialog.onclick = ({ target, offsetX, offsetY }) => {
    const beside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth;
    if (target === dialog && beside) dialog.close();
  };
  offerFullScreen(dialog);
  // Another tab or device may have changed something since this page was made.
  apply(form.querySelectorAll("input:checked, input[type=checkbox]"));
  dialog.showModal();
}

/** @param {HTMLDialogElement} dialog */
function offerFullScreen(dialog) {
  const button = byId("full-screen");
  button.hidden = !document.fullscreenEnabled;
  if (document.fullscreenElement) button.textContent = gettext("Leave full screen");
  button.onclick = () => {
    dialog.close();
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  };
}
