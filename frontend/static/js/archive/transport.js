// A replay's controls: the buttons and their keys, the slider, and playing at speed.

import { keepAwake } from "../awake.js";
import { gettext } from "../words.js";
import { part } from "./parts.js";
import { caption, counts } from "./words.js";

/** @import { Frame } from "./film.js" */
/** @import { Player } from "./player.js" */

/** At 1×, a replay keeps the player's own pace within these bounds. */
const QUICKEST_STEP_MS = 250;
const LONGEST_THOUGHT_MS = 4000;
const UNTIMED_STEP_MS = 1200;
const LONG_STEP = 10;

const scrubber = part("#scrubber", HTMLInputElement);
const speed = part("#speed", HTMLSelectElement);
const playButton = part("#play", HTMLElement);
const captionLine = part("#caption", HTMLElement);

export class Transport {
  #timer = 0;

  /** @param {Player} player @param {() => void} onChange */
  constructor(player, onChange) {
    this.player = player;
    this.onChange = onChange;
    scrubber.oninput = () => this.go(scrubber.valueAsNumber);
    speed.onchange = () => this.#timer && this.#playOn();
    for (const button of document.querySelectorAll("button")) {
      const { key } = button.dataset;
      if (key) button.onclick = () => this.#command(key, 1)?.();
    }
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Changes to another recording. @param {Frame[]} frames @param {number} index */
  load(frames, index) {
    this.player.load(frames, index);
    scrubber.max = String(this.player.last);
    this.go(this.player.index);
  }

  /** Stops at a frame. @param {number} index */
  go(index) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.player.show(index);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const ownKey = key === " " ? "button, select, summary" : "select, [readonly]";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && target.matches(ownKey)) return;
    const command = this.#command(key, event.shiftKey ? LONG_STEP : 1);
    if (!command) return;
    event.preventDefault();
    command();
  }

  /** @param {string} key @param {number} stride @returns {(() => void) | undefined} */
  #command(key, stride) {
    const { index, last } = this.player;
    return {
      Home: () => this.go(0),
      ArrowLeft: () => this.go(index - stride),
      ArrowRight: () => this.go(index + stride),
      End: () => this.go(last),
      " ": () => (this.#timer ? this.go(index) : this.#advance(index === last ? 0 : index + 1)),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
      "-": () => this.#changeSpeed(-1),
    }[key];
  }

  /** @param {number} by */
  #changeSpeed(by) {
    if (speed.options[speed.selectedIndex + by]) speed.selectedIndex += by;
    speed.dispatchEvent(new Event("change"));
  }

  /** @param {number} index */
  #advance(index) {
    if (index === this.player.last) return this.go(index);
    this.player.show(index);
    this.#playOn();
    this.#draw();
  }

  #playOn() {
    const { frames, frame, index, length } = this.player;
    const gap = length ? frames[index + 1].clock_ms - frame.clock_ms : UNTIMED_STEP_MS;
    const wait = Math.max(QUICKEST_STEP_MS, Math.min(gap, LONGEST_THOUGHT_MS));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#advance(index + 1), wait / Number(speed.value));
  }

  #draw() {
    const { board, frames, frame, index, length } = this.player;
    const next = frames.at(index + 1);
    const action = this.#timer ? null : next?.action;
    board.point(Array.isArray(action) || action === "deal" ? action : null);
    // A screen reader could not keep up with a replay that is playing.
    captionLine.setAttribute("aria-live", this.#timer ? "off" : "polite");
    captionLine.textContent = caption(frame, next);
    playButton.setAttribute("aria-label", this.#timer ? gettext("Pause") : gettext("Play"));
    playButton.classList.toggle("playing", Boolean(this.#timer));
    keepAwake(Boolean(this.#timer));
    scrubber.valueAsNumber = index;
    const figures = counts(frame, length > 0);
    part("#counts", HTMLElement).textContent = figures;
    scrubber.setAttribute("aria-valuetext", figures);
    this.onChange();
  }
}
