// The game page: joins the board, the socket and the controls. Features load when they are wanted.

import { Board } from "../board/board.js";
import { gettext } from "../words.js";
import { useControls } from "./controls.js";
import { showAudience, showClock, showCounts } from "./counts.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { useKeyboard } from "./keyboard.js";
import { byId, extra, notify, remark } from "./notices.js";
import { usePointer } from "./pointer.js";

/** @import { Feature, GameListeners, Setup, Table } from "../types" */

/** @type {Setup} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const { preferences } = setup;
const playable = setup.role === "player";
const tipsFit = setup.mode !== "race" && !byId("lesson");
const board = new Board(byId("board"), { playable });
const buzzes = "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;
let connectionText = byId("connection").textContent;

/** @type {Feature[]} Each module's `start(table)` is called once, when it is first wanted. */
let features = [
  [() => setup.ranked, () => import("./help/standing.js")],
  [() => preferences.sound, () => import("./feel/sounds.js")],
  [() => playable && preferences.vibration && buzzes, () => import("./feel/vibration.js")],
  [() => playable && preferences.show_unseen, () => import("./help/unseen.js")],
  [() => playable && !preferences.tips_seen && tipsFit, () => import("./help/tips.js")],
  [() => !playable, () => import("./spectator.js")],
  [() => !!byId("lesson"), () => import("./help/lesson.js")],
  [({ stock }) => playable && !stock && !byId("lesson"), () => import("./help/endgame.js")],
  [
    () => playable && setup.mode === "solo" && "queue" in sessionStorage,
    () => import("../races/meanwhile.js"),
  ],
];

/** @type {GameListeners} */
const listeners = {
  onPosition({ state }) {
    board.element.setAttribute("aria-busy", String(game.waiting.length > 0));
    if (state === board.view) return;
    // In a race, a player who has turned animations off must not see the cards sooner.
    const opens = !board.columns.length && !state.seq && setup.mode !== "race";
    board.show(state);
    if (opens) board.dealOut();
    board.markColumns("gap", []);
    hand.refresh();
    for (const follow of followers) follow();
  },

  onState(state, before, intent) {
    showCounts(state, before, intent);
    if (intent) remark();
    notify("offer");
    if (state.status !== "playing") {
      extra(import("./result.js"), ({ showResult }) => showResult(table, !!before));
    }
    document.dispatchEvent(new CustomEvent("spiderweb:state", { detail: state }));
    startFeatures();
  },

  onClock(clock) {
    showClock(clock);
    if (playable) controls.cover(clock.paused);
  },

  onAudience: showAudience,

  onRefusal(message, code) {
    if (!document.hidden) remark(message);
    else document.addEventListener("visibilitychange", () => remark(message), { once: true });
    // The board may first have to go back to the server's table, which clears its marks.
    if (code === "empty_column") queueMicrotask(markGaps);
  },

  onStatus: showConnection,
};

const game = new Game(setup, listeners);
const hand = new Hand(board, game);
/** @type {Table} */
const table = { setup, board, game, hand, run: (command) => controls.run(command) };
const controls = useControls(table);
const followers = playable ? [usePointer(table), useKeyboard(table)] : [];

function startFeatures() {
  const state = game.confirmed?.state;
  const wanted = features.filter(([isWanted]) => state && isWanted(state));
  features = features.filter((feature) => !wanted.includes(feature));
  for (const [, load] of wanted) extra(load(), ({ start }) => start(table));
}

function markGaps() {
  const gaps = board.view.columns.flatMap(({ up }, index) => (up.length ? [] : index));
  board.markColumns("gap", gaps);
}

/** @type {GameListeners["onStatus"]} */
function showConnection(status, reason, unturned) {
  const usual = {
    reconnecting: playable
      ? gettext("Reconnecting. Your moves will be sent.")
      : gettext("Reconnecting…"),
    refused: gettext("You can no longer see this game."),
  }[String(status)];
  const why = gettext("Only the server knows the hidden cards, so they turn when it answers.");
  const waits = unturned && (status === "reconnecting" || status === "saving");
  const text = [reason || usual, waits && why].filter(Boolean).join(" ");
  document.body.dataset.connection = status;
  if (text === connectionText) return;
  connectionText = text;
  const signIn = () => location.assign(`/accounts/login/?next=${location.pathname}`);
  notify("connection", text, status === "signed_out" ? { [gettext("Sign in")]: signIn } : {});
}

document.addEventListener("spiderweb:preferences", startFeatures);
new ResizeObserver(([notices]) => board.keepClear(notices.contentRect.height)).observe(
  byId("notices"),
);
