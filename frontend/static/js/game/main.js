// The game page: joins the board, the socket and the controls. Extras load when they are needed.

import { Board } from "../board/board.js";
import { duration } from "../duration.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { useKeyboard } from "./keyboard.js";
import { announce, byId, confirm, describe, notify, remark } from "./notices.js";
import { usePointer } from "./pointer.js";

/** @import { GameListeners, Setup, State, Table } from "../types" */

/** @type {Setup} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const playable = setup.role === "player";
const board = new Board(byId("board"), { playable });
const clock = { clock_ms: 0, ticking: false, readAt: 0, timer: 0 };

/** @type {GameListeners} */
const listeners = {
  onPosition({ state }) {
    board.element.setAttribute("aria-busy", String(game.waiting.length > 0));
    if (state === board.view) return;
    board.show(state);
    board.markColumns("gap", []);
    hand.refresh();
    for (const follow of followers) follow();
  },

  onState(state, before, intent) {
    for (const count of /** @type {const} */ (["moves", "score"])) {
      byId(count).textContent = String(state[count]);
    }
    enableControls(state);
    showConnection("open", "");
    remark();
    offer(state);
    if (before) announce(describe(state, before, intent));
    else showPar().catch(() => {}); // the game goes on without it
    if (state.status !== "playing") {
      cover(false);
      extra(import("./result.js"), ({ showResult }) => showResult(table, !!before));
    }
    document.dispatchEvent(new CustomEvent("spiderweb:state", { detail: state }));
  },

  onClock({ clock_ms, ticking }) {
    Object.assign(clock, { clock_ms, ticking, readAt: performance.now() });
    tick();
  },

  onAudience(count) {
    byId("audience").hidden = !count;
    byId("watchers").textContent = String(count);
  },

  onRefusal(message, code) {
    showConnection("open", "");
    remark(message);
    // The board may first have to go back to the server's table, which clears its marks.
    if (code === "empty_column") queueMicrotask(markGaps);
  },

  onStatus: showConnection,
};

const game = new Game(`${setup.socket}?audience`, listeners);
const hand = new Hand(board, game);
/** @type {Table} */
const table = { setup, board, game, hand };
const followers = playable ? [usePointer(table), useKeyboard(table, run)] : [];

/** What the buttons and the shortcut keys do. @param {string} command */
async function run(command) {
  if (command === "shortcuts") return /** @type {HTMLDialogElement} */ (byId(command)).showModal();
  if (game.confirmed?.state.status !== "playing") return;
  if (command === "pause") return setup.pausable && cover(!board.element.inert);
  if (board.element.inert) cover(false);
  hand.release();
  if (command === "undo" || command === "redo" || command === "deal") game.do({ do: command });
  else if (command === "restart" || command === "resign") {
    if (await confirm(command)) game.do({ do: command });
  } else if (command === "hint" || command === "solve" || command === "finish") {
    extra(import("./advice.js"), (advice) => advice[command](table));
  }
}

/** @template Module @param {Promise<Module>} loading @param {(module: Module) => unknown} use */
function extra(loading, use) {
  const Reload = () => location.reload();
  loading.then(use).catch(() => notify("offer", "Part of the page did not load.", { Reload }));
}

/** The server works par out when it is first asked, so the table does not wait for it. */
async function showPar() {
  const { url } = byId("par").dataset;
  if (url) byId("par").textContent = (await (await fetch(url)).json()).par ?? "–";
}

function tick() {
  const elapsed = clock.clock_ms + (clock.ticking ? performance.now() - clock.readAt : 0);
  byId("time").textContent = duration(elapsed);
  clearTimeout(clock.timer);
  if (clock.ticking) clock.timer = setTimeout(tick, 1000 - (elapsed % 1000));
}

/** A pause hides the cards, so that it gives no free time to think. @param {boolean} paused */
function cover(paused) {
  if (board.element.inert === paused) return;
  board.element.inert = paused;
  byId("paused").hidden = !paused;
  if (paused) byId("resume").focus();
  game.setPaused(paused);
}

function markGaps() {
  const gaps = board.view.columns.flatMap(({ up }, index) => (up.length ? [] : index));
  board.markColumns("gap", gaps);
}

/** @param {State} state */
function enableControls(state) {
  const { can_undo: undo, can_redo: redo, can_restart: restart } = state;
  /** @type {Record<string, boolean>} */
  const possible = { undo, redo, restart, deal: state.stock > 0 };
  for (const button of document.querySelectorAll("[data-do]:not([data-do=shortcuts])")) {
    const command = button.getAttribute("data-do") ?? "";
    button.setAttribute(
      "aria-disabled",
      String(state.status !== "playing" || possible[command] === false),
    );
  }
}

/** @param {State} state */
function offer(state) {
  if (!playable || state.status !== "playing") notify("offer");
  else if (state.can_finish)
    notify("offer", "Only tidying is left.", { "Finish it": () => run("finish") });
  else if (state.legal.length || state.can_deal) notify("offer");
  else {
    notify("offer", "No move is left.", {
      ...(state.can_undo && { "Undo a move": () => run("undo") }),
      ...(setup.solver && { "Find a way back": () => run("solve") }),
      Resign: () => run("resign"),
    });
  }
}

/** @type {GameListeners["onStatus"]} */
function showConnection(status, reason) {
  const usual = {
    open: "",
    saving: "",
    reconnecting: playable ? "Reconnecting. Your moves will be sent." : "Reconnecting…",
    refused: "You can no longer see this game.",
  };
  document.body.dataset.connection = status;
  notify("connection", reason || usual[status]);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-do]");
  if (!button || button.getAttribute("aria-disabled") === "true") return;
  run(button.getAttribute("data-do") ?? "");
});

if (playable) {
  const { sound, show_unseen, tips_seen } = setup.preferences;
  if (sound) extra(import("./sounds.js"), ({ playSounds }) => playSounds(table));
  if (show_unseen) extra(import("./unseen.js"), ({ countUnseen }) => countUnseen(table));
  if (!tips_seen && setup.mode !== "race")
    extra(import("./tips.js"), ({ giveTips }) => giveTips(table));
  addEventListener("beforeunload", (event) => {
    if (game.waiting.length && document.body.dataset.connection !== "open") event.preventDefault();
  });
}

if (setup.pausable) {
  const followTab = () => game.setPaused(document.hidden || board.element.inert);
  document.addEventListener("visibilitychange", followTab);
  if (document.hidden) followTab();
}
