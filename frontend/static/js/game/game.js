// A game over its socket. One action is in flight, and later ones wait behind it.

import { connect } from "../socket.js";
import { gettext } from "../words.js";
import { aside } from "./aside.js";
import { TableClock } from "./clock.js";
import { keep, takeKept } from "./kept.js";
import { foresee, isQuestion, listed } from "./position.js";

/**
 * @import { GameListeners, Intent, Message, Position, Rejected, Request, Setup, State, Status }
 *   from "../types"
 * @typedef {{ intent: Intent, answer: (message: Message | null) => void, id?: number }} Wish
 */

const HEARTBEAT_MS = 4000;

export class Game {
  /** @type {Position | null} The server's last word. */
  confirmed = null;
  /** @type {Position | null} The same, with the waiting moves made. */
  position = null;
  /** @type {Wish[]} */
  waiting = [];
  /** @type {Wish[]} Hints and the like. They are asked once nothing waits, and hold nothing up. */
  questions = [];
  /** @type {Request | null} The first of `waiting`. */
  #request = null;
  /** @type {State | null} What another tab did while an action of ours was in flight. */
  #news = null;
  /** @type {{ paused: boolean, id?: number } | null} What the server has yet to confirm. */
  #pause = null;
  /** This line has shown the table. */
  #ready = false;
  /** @type {[Status, string]} */
  #status = ["open", ""];
  #lastId = 0;
  #path;
  #listeners;
  #clock;
  #socket;

  /** @param {Setup} setup @param {GameListeners} listeners */
  constructor({ socket: path, role, mode, pausable }, listeners) {
    this.#path = path;
    this.#listeners = listeners;
    this.#clock = new TableClock(listeners.onClock, mode === "solo", pausable);
    let away = false;
    const address = () => {
      away = pausable && document.hidden;
      const words = [role === "player" ? "seat" : "watch", away && "away", mode === "race" && mode];
      return `${path}?${["audience", ...words].filter(Boolean).join("&")}`;
    };
    const followTab = () => {
      if (away !== document.hidden && this.#socket.send({ do: away ? "back" : "away" })) {
        away = !away;
      }
    };
    this.#socket = connect(address, {
      onMessage: (message) => this.#receive(message),
      onStatus: (status, reason) => {
        if (status !== "open") this.#loseLine();
        else if (pausable) followTab();
        this.#status = [status, reason];
        this.#advance();
      },
    });
    aside.send = this.#socket.send;
    if (role === "player") this.#takeOver();
    if (!pausable) return;
    document.addEventListener("visibilitychange", followTab);
    // Without these the server takes the line for dead, and stops the clock.
    setInterval(
      () => away || this.#clock.isIdle || this.#socket.send({ do: "ping" }),
      HEARTBEAT_MS,
    );
  }

  /** @param {Intent} intent @returns {Promise<Message | null>} Null if it was refused. */
  do(intent) {
    if (this.confirmed?.state.status !== "playing" || this.#clock.paused) {
      return Promise.resolve(null);
    }
    return new Promise((answer) => {
      (isQuestion(intent) ? this.questions : this.waiting).push({ intent, answer });
      this.#advance();
    });
  }

  /** The player's own pause, which holds for every tab. @param {boolean} paused */
  setPaused(paused) {
    this.#pause = { paused };
    this.#clock.overrule(paused);
    this.#advance();
  }

  /** Moves that were still waiting when a tab on this game was closed. */
  #takeOver() {
    const [first, ...others] = takeKept(this.#path);
    if (!first) return;
    this.#request = { ...first.request, id: undefined };
    this.waiting = first.intents.map((intent) => ({ intent, answer() {} }));
    if (others.length) queueMicrotask(() => this.#overtaken());
  }

  #loseLine() {
    this.#ready = false;
    this.#news = null;
    this.#clock.hold();
    if (this.#pause) this.#pause.id = undefined;
    // Asked again, a hint would count twice.
    for (const { id, answer } of this.questions) if (id) answer(null);
    this.questions = this.questions.filter(({ id }) => !id);
  }

  /** @param {Message} message */
  #receive(message) {
    const { type, id } = message;
    const question = this.questions.find((each) => id && each.id === id);
    this.#clock.hear(type === "rejected" ? (message.state ?? {}) : message);
    if (id && id === this.#pause?.id) {
      this.#pause = null;
      this.#clock.overrule(null);
    }
    if (type === "saving") this.#status = [type, message.message];
    else if (type === "audience") this.#listeners.onAudience(message.count);
    else if (question) this.#answerQuestion(question, message);
    else if (id && id === this.#request?.id) this.#settle(this.#request, message);
    else if (type === "state") this.#hearTable(message);
    else if (type === "rejected") this.#listeners.onRefusal(message.message, message.code);
    else if (type !== "clock" && type !== "pong") aside.hear(message);
    this.#advance();
  }

  /** A state that answers nothing: the first on a line, or another tab's doing. */
  #hearTable(/** @type {State} */ state) {
    const request = this.#request;
    if (this.#ready) {
      if (!request) this.#adopt(state);
      else if (state.seq > (this.#news ?? request).seq) this.#news = state;
      return;
    }
    this.#ready = true;
    const isSame = request?.table === tableOf(state);
    if (request?.sendings && state.seq > request.seq) {
      this.#news = state; // the server will say whose action that was
    } else {
      if (request && !isSame) this.#dropAll();
      this.#adopt(state, null, true);
      if (request && !isSame) this.#overtaken();
    }
    if (this.#request) this.#transmit(this.#request);
  }

  /** @param {Request} request @param {Message} message Its answer. */
  #settle(request, message) {
    const rejected = message.type === "rejected" ? message : null;
    const state = rejected ? rejected.state : /** @type {State} */ (message);
    // An earlier sending may have been applied, and its answer lost.
    const isOurs = !rejected || (request.sendings > 1 && wasPlayed(request, rejected));
    const news = this.#news;
    this.#status = ["open", ""];
    this.#request = this.#news = null;
    if (state && isOurs) {
      const [{ intent, answer }] = this.waiting.splice(0, 1);
      answer(state);
      this.#adopt(state, intent);
    } else {
      this.#dropAll();
      if (state) this.#adopt(state);
    }
    if (news && news.seq > (state?.seq ?? -1)) {
      const lost = this.waiting.length;
      this.#dropAll();
      this.#adopt(news);
      if (lost) this.#overtaken();
    }
    if (rejected && !isOurs) this.#listeners.onRefusal(rejected.message, rejected.code);
  }

  /** @param {Wish} question @param {Message} message */
  #answerQuestion(question, message) {
    this.questions = this.questions.filter((each) => each !== question);
    // Advice is no use once the table has changed.
    question.answer("seq" in message && message.seq === this.confirmed?.state.seq ? message : null);
    if (message.type !== "rejected") return;
    if (message.state) this.#hearTable(message.state);
    if (message.code !== "stale") this.#listeners.onRefusal(message.message, message.code);
  }

  /**
   * @param {State} state @param {Intent | null} intent What this page did to bring it about.
   * @param {boolean} isFirst On its line, and so true even if a restored backup has made it older.
   */
  #adopt(state, intent = null, isFirst = false) {
    const before = this.confirmed;
    if (before && tableOf(state) === tableOf(before.state)) return;
    if (before && state.seq <= before.state.seq && !isFirst) return;
    let earlier = null;
    if (before && intent) {
      if (state.moves > before.state.moves) earlier = before;
      else if (intent.do === "undo") earlier = before.earlier?.earlier ?? null;
    }
    this.confirmed = { state, unsettled: [], earlier };
    if (state.status !== "playing") this.#dropAll();
    this.#listeners.onState(state, before?.state ?? null, intent);
  }

  /** Later input was meant for a table that did not come about. */
  #dropAll() {
    this.#request = null;
    for (const { answer } of this.waiting.splice(0)) answer(null);
  }

  #overtaken() {
    const words = gettext("The game changed elsewhere, so your last moves were not made.");
    this.#listeners.onRefusal(words, "stale");
  }

  /** Sends what is next if the line is free, and shows where the waiting moves lead. */
  #advance() {
    const { confirmed, waiting } = this;
    if (confirmed) {
      if (waiting.length && !this.#request) this.#begin(confirmed, waiting[0].intent);
      if (this.#ready && !waiting.length) this.#sendTheRest(confirmed.state.seq);
      this.position = waiting.map(({ intent }) => intent).reduce(foresee, confirmed);
      this.#listeners.onPosition(this.position);
    }
    const intents = waiting.map(({ intent }) => intent);
    keep(this.#path, this.#request && { request: this.#request, intents });
    const [status, reason] = this.#status;
    const unturned =
      intents.some((intent) => intent.do === "deal") ||
      !!this.position?.state.columns.some(({ down, up }) => down && !up.length);
    this.#listeners.onStatus(status, reason, unturned);
  }

  /** @param {Position} confirmed @param {Intent} intent */
  #begin(confirmed, intent) {
    const move = intent.do === "move" ? listed(confirmed, intent) : undefined;
    if (intent.do === "move" && !move) {
      this.#dropAll();
      const words = gettext("That move was not possible, so the cards stayed.");
      this.#listeners.onRefusal(words, "illegal");
      return;
    }
    const { state } = confirmed;
    const action = move ?? intent.do;
    this.#request = { action, seq: state.seq, table: tableOf(state), sendings: 0 };
    if (this.#ready) this.#transmit(this.#request);
  }

  /** It names the state that it was made on, so it cannot apply twice. @param {Request} request */
  #transmit(request) {
    const { action, seq } = request;
    const [from, to, count] = typeof action === "string" ? [] : action;
    request.sendings++;
    request.id = this.#send({ do: count ? "move" : action, seq, from, to, count });
  }

  /** These come after the moves, since a move ends a pause and outdates a question. */
  #sendTheRest(/** @type {number} */ seq) {
    const pause = this.#pause;
    if (pause) pause.id ??= this.#send({ do: pause.paused ? "pause" : "resume" });
    for (const question of this.questions) question.id ??= this.#send({ ...question.intent, seq });
  }

  /** @param {object} message */
  #send(message) {
    this.#socket.send({ ...message, id: ++this.#lastId });
    return this.#lastId;
  }
}

const tableOf = (/** @type {State} */ { seq, status, stock, columns }) =>
  JSON.stringify([seq, status, stock, columns]);

const wasPlayed = (/** @type {Request} */ { action }, /** @type {Rejected} */ { played }) =>
  String(played) === String(action);
