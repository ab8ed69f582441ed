// Quiet sounds, made on the spot so that nothing is downloaded.

/** @import { State, Table } from "../types" */

/** In hertz. */
const RUN_CHIME = [523, 659, 784];
const WIN_CHIME = [523, 659, 784, 1047, 784, 1047, 1319];

/** @param {Table} table */
export function start({ game }) {
  /** @type {AudioContext | undefined} */
  let audio;
  let before = game.confirmed?.state;

  /** A note that dies away. A very short, low one sounds like a card on felt. */
  function note(/** @type {number} */ pitch, /** @type {number} */ delay, seconds = 0.06) {
    audio ??= new AudioContext();
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.09, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }

  /** @param {State} state @param {State} before */
  function sound(state, before) {
    if (state.runs.length > before.runs.length) {
      const chime = state.status === "won" ? WIN_CHIME : RUN_CHIME;
      for (const [index, pitch] of chime.entries()) note(pitch, index * 0.1, 0.5);
    } else if (state.stock < before.stock) {
      for (const index of state.columns.keys()) note(200 + index * 8, index * 0.03);
    } else note(state.undos > before.undos ? 160 : 220, 0);
  }

  document.addEventListener("spiderweb:state", ({ detail: state }) => {
    if (before && !document.hidden) sound(state, before);
    before = state;
  });
}
