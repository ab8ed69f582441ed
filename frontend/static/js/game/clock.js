// The game's clock as a page shows it: the server's last reading, run on from there.

/** @import { Clock } from "../types" */

/** A reading is as old as its way here was long. One that is later than this is a correction. */
const LATE_MS = 1500;
/** The server stops a solo clock soon after this long without a word from its page. */
const SILENCE_MS = 6000;

export class TableClock {
  /** @type {Clock} */
  #reading = { clock_ms: 0, ticking: false, paused: false };
  #readAt = 0;
  /** What the server last said, which holds again when its line speaks. */
  #runs = false;
  /** @type {boolean | null} */
  #pausedHere = null;
  #silence = 0;
  #show;
  #canStop;
  #pinged;

  /**
   * @param {(clock: Clock) => void} show
   * @param {boolean} canStop A solo clock stops when its player's line does.
   * @param {boolean} pinged Silence on this line means that it is dead.
   */
  constructor(show, canStop, pinged) {
    this.#show = show;
    this.#canStop = canStop;
    this.#pinged = pinged;
  }

  get paused() {
    return this.#pausedHere ?? this.#reading.paused;
  }

  get isIdle() {
    return !this.#runs;
  }

  /** Any message shows that the line lives. @param {{ type?: string } & Partial<Clock>} message */
  hear({ type, clock_ms, ticking = false, paused = false }) {
    if (type === "state" || type === "clock") {
      this.#runs = ticking;
      this.#set({ clock_ms: clock_ms ?? 0, ticking, paused });
    } else if (type === "pong" && this.#runs && !this.#reading.ticking) {
      this.#set({ ...this.#reading, ticking: true });
    }
    clearTimeout(this.#silence);
    if (this.#pinged && this.#runs && !document.hidden) {
      this.#silence = setTimeout(() => document.hidden || this.hold(), SILENCE_MS);
    }
  }

  hold() {
    if (this.#canStop) this.#set({ ...this.#reading, clock_ms: this.#now(), ticking: false });
  }

  /** The cards are covered at once, whatever the line. @param {boolean | null} paused */
  overrule(paused) {
    this.#pausedHere = paused;
    if (paused) this.hold();
    else this.#set({ ...this.#reading, clock_ms: this.#now() });
  }

  #now() {
    const { clock_ms, ticking } = this.#reading;
    return clock_ms + (ticking ? performance.now() - this.#readAt : 0);
  }

  /** @param {Clock} reading */
  #set({ clock_ms, ticking, paused }) {
    const lead = this.#now() - clock_ms;
    const shown = lead > 0 && lead < LATE_MS ? clock_ms + lead : clock_ms;
    this.#reading = { clock_ms: shown, ticking: ticking && !this.#pausedHere, paused };
    this.#readAt = performance.now();
    this.#show({ ...this.#reading, paused: this.paused });
  }
}
