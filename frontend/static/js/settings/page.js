// The settings page shows each choice on a few cards before it is saved.

import { Board } from "../board/board.js";
import { wear } from "./looks.js";

const sample = new Board(/** @type {HTMLElement} */ (document.getElementById("sample")));
sample.show({
  columns: [
    { down: 2, up: ["KS"] },
    { down: 1, up: ["KH", "QH"] },
    { down: 2, up: ["JD"] },
    { down: 1, up: ["8C", "7C"] },
    { down: 1, up: [] },
  ],
});

document.getElementById("settings-form")?.addEventListener("change", ({ target }) => {
  wear(/** @type {HTMLInputElement} */ (target));
  sample.redraw();
});
