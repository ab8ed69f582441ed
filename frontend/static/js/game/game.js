// A game over its socket. One request is in flight, and later input waits behind it.

import { connect } from "../socket.js";
import { foresee, isQuestion, listed } from "./position.js";

/** @import { GameListeners, Intent, Message, Position, Rejected, State } from "../types" */

export class Game {
  /** @type {Position | null} The server's last word. */
  confirmed = null;
  /** @type {Position | null} The same, with the waiting moves made. */
  position = null;
  /** @type {{ intent: Intent, answer: (message: Message | null) => void }[]} */
  waiting = [];
  /** @type {{ seq: number } | null} The first of `waiting`, as it was sent. */
  #request = null;
  #paused = false;
  #listeners;
  #socket;

  /** @param {string} path @param {GameListeners} listeners */
  constructor(path, listeners) {
    this.#listeners = listeners;
    this.#socket = connect(path, {
      onMessage: (message) => this.#receive(message),
      onStatus: (status, reason) => {
        listeners.onStatus(status, reason);
        if (status !== "open") return;
        // It names the state that it was made on, so it cannot apply twice.
        if (this.#request) this.#socket.send(this.#request);
        if (this.#paused) this.setPaused(true);
      },
    });
  }

  /** @param {Intent} intent @returns {Promise<Message | null>} Null if it was refused. */
  do(intent) {
    if (this.confirmed?.state.status !== "playing") return Promise.resolve(null);
    return new Promise((answer) => {
      this.waiting.push({ intent, answer });
      this.#advance();
    });
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#paused = paused;
    this.#socket.send({ do: paused ? "pause" : "resume" });
  }

  /** @param {Message} message */
  #receive(message) {
    const { type } = message;
    if (type === "state") this.#adopt(message);
    else if (type === "rejected") this.#rejected(message);
    else if (type === "clock") this.#listeners.onClock(message);
    else if (type === "audience") this.#listeners.onAudience(message.count);
    else if (type === "saving") this.#listeners.onStatus(type, message.message);
    else if (type === "hint" || type === "verdict" || type === "line") {
      // Advice is no use once another tab has changed the table.
      this.#answer(message.seq === this.confirmed?.state.seq ? message : null);
    }
    this.#advance();
  }

  /** @param {State} state */
  #adopt(state) {
    const before = this.confirmed;
    if (before && state.seq < before.state.seq) return;
    this.#listeners.onClock(state);
    if (state.seq === before?.state.seq) return;

    const acted = this.#request && !isQuestion(this.waiting[0].intent);
    const intent = acted ? this.#answer(state) : null;
    let earlier = null;
    if (before && intent && state.seq === before.state.seq + 1) {
      if (state.moves > before.state.moves) earlier = before;
      else if (intent.do === "undo") earlier = before.earlier?.earlier ?? null;
    }
    this.confirmed = { state, unsettled: [], earlier };
    if (state.status !== "playing") this.#dropAll();
    // A move that was still waiting at the pause has started the clock again.
    else if (intent && this.#paused) this.setPaused(true);
    this.#listeners.onState(state, before?.state ?? null, intent);
  }

  /** @param {Rejected} rejected */
  #rejected({ code, message, state }) {
    if (code === "stale" && state) {
      // The newer state settles an action, whether it was applied or another tab came first.
      this.#adopt(state);
      if (this.#request && this.#request.seq !== state.seq) this.#answer(null);
      return;
    }
    this.#dropAll();
    if (state) this.#adopt(state);
    this.#listeners.onRefusal(message, code);
  }

  /** @param {Message | null} message */
  #answer(message) {
    const first = this.waiting.shift();
    this.#request = null;
    first?.answer(message);
    return first?.intent ?? null;
  }

  /** Later input was meant for a table that did not come about. */
  #dropAll() {
    while (this.waiting.length) this.#answer(null);
  }

  /** Sends the next request if the line is free, and shows where the waiting ones lead. */
  #advance() {
    if (!this.confirmed) return;
    if (this.waiting.length && !this.#request) this.#send(this.confirmed, this.waiting[0].intent);
    this.position = this.waiting.map(({ intent }) => intent).reduce(foresee, this.confirmed);
    this.#listeners.onPosition(this.position);
  }

  /** @param {Position} confirmed @param {Intent} intent */
  #send(confirmed, intent) {
    const move = intent.do === "move" ? listed(confirmed, intent) : [];
    if (!move) {
      this.#dropAll();
      this.#listeners.onRefusal("That move was not possible, so the cards stayed.", "illegal");
      return;
    }
    const [from, to, count] = move;
    const request = { do: intent.do, seq: confirmed.state.seq, from, to, count };
    this.#request = request;
    this.#socket.send(request);
  }
}
