// What the buttons and the shortcut keys do. `<button data-do="undo">` runs the command "undo".

import { byId, confirm, extra } from "./notices.js";
import { isSecondClick } from "./pointer.js";

/** @import { Table } from "../types" */

/** @param {Table} table */
export function useControls(table) {
  const { board, game, hand, setup } = table;
  const newGame = /** @type {HTMLFormElement} */ (byId("new-game"));
  /** @type {Element | null} */
  let focusedBeforePause = null;

  /** @type {Record<string, () => unknown>} */
  const atAnyTime = {
    shortcuts: () => /** @type {HTMLDialogElement} */ (byId("shortcuts")).showModal(),
    settings: () => extra(import("../settings/panel.js"), (panel) => panel.openSettings(table)),
    async new() {
      // Only a solo game's clock waits for its player.
      const runsOn = setup.role === "player" && setup.mode !== "solo";
      const over = game.confirmed && game.confirmed.state.status !== "playing";
      if (!runsOn || over || (await confirm("leave"))) newGame.submit();
    },
  };

  /** @type {Record<string, () => unknown>} */
  const inPlay = {
    undo: () => game.do({ do: "undo" }),
    redo: () => game.do({ do: "redo" }),
    deal: () => game.do({ do: "deal" }),
    restart: async () => (await confirm("restart")) && game.do({ do: "restart" }),
    resign: async () => (await confirm("resign")) && game.do({ do: "resign" }),
    hint: () => extra(import("./help/advice.js"), ({ hint }) => hint(table)),
    solve: () => extra(import("./help/advice.js"), ({ solve }) => solve(table)),
    finish: () => extra(import("./help/advice.js"), ({ finish }) => finish(table)),
    pause: () => setup.pausable && game.setPaused(!board.element.inert),
  };

  /** @param {string} command */
  function run(command) {
    if (command in atAnyTime) atAnyTime[command]();
    else if (game.confirmed?.state.status !== "playing") return;
    else if (command === "pause" || !board.element.inert) {
      hand.release();
      inPlay[command]();
    }
  }

  /** A pause hides the cards, so that it gives no free time to think. @param {boolean} paused */
  function cover(paused) {
    if (board.element.inert === paused) return;
    if (paused) focusedBeforePause = document.activeElement;
    board.element.inert = paused;
    byId("paused").hidden = !paused;
    const back =
      focusedBeforePause?.closest("button") ?? board.element.querySelector(".column [tabindex]");
    const next = paused ? byId("resume") : back;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    enable();
  }

  function enable() {
    if (!game.confirmed) return;
    const {
      can_undo: undo,
      can_redo: redo,
      can_restart: restart,
      stock,
      status,
    } = game.confirmed.state;
    /** @type {Record<string, boolean>} */
    const possible = { undo, redo, restart, deal: stock > 0 };
    for (const button of document.querySelectorAll("[data-do]")) {
      const command = button.getAttribute("data-do") ?? "";
      const held = status !== "playing" || (board.element.inert && command !== "pause");
      const off = String(command in inPlay && (held || possible[command] === false));
      if (button.getAttribute("aria-disabled") !== off) button.setAttribute("aria-disabled", off);
    }
  }

  document.addEventListener("spiderweb:state", enable);
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-do]");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    const command = button.getAttribute("data-do") ?? "";
    if (command === "undo" || command === "redo" || !isSecondClick(event)) run(command);
  });

  return { run, cover };
}
