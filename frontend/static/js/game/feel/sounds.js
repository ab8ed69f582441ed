// The sounds of cards, shaped from noise on the spot, so that no recording is downloaded.

import { pace } from "../../board/card.js";

/** @import { Table } from "../../types" */

/** In hertz. */
const RUN_CHORD = [587, 740, 880];
const WIN_CHORD = [294, 440, 587, 740, 880, 1175, 1480];
const CARDS_APART_SECONDS = 0.042;

/** @param {Table} table */
export function start({ board, setup }) {
  /** @type {AudioContext} */
  let audio;
  /** @type {AudioBuffer} */
  let noise;

  /** A browser lets a page be heard only after a press. */
  function wake() {
    if (!setup.preferences.sound) return;
    if (!audio) {
      audio = new AudioContext();
      noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
      noise.getChannelData(0).set(noise.getChannelData(0).map(() => Math.random() * 2 - 1));
    }
    audio.resume();
  }

  /**
   * Lets a source swell and die away.
   * @param {AudioScheduledSourceNode} source @param {AudioNode} output
   * @param {number[]} shape The delay, swell and fall in seconds, and the loudness.
   */
  function play(source, output, [delay, swell, fall, loudness]) {
    const begin = audio.currentTime + delay;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, begin);
    volume.gain.linearRampToValueAtTime(loudness, begin + swell);
    volume.gain.exponentialRampToValueAtTime(0.0005, begin + swell + fall);
    output.connect(volume).connect(audio.destination);
    source.start(begin);
    source.stop(begin + swell + fall);
  }

  /** Noise around a pitch. No two are quite alike. @param {number} pitch @param {number[]} shape */
  function rustle(pitch, shape) {
    const playbackRate = 0.85 + Math.random() * 0.3;
    const source = new AudioBufferSourceNode(audio, { buffer: noise, playbackRate });
    const frequency = pitch * playbackRate;
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.8 });
    play(source, source.connect(filter), shape);
  }

  /** A card's edge leaves the thumb. @param {number} delay */
  const flick = (delay) => rustle(3800, [delay, 0.003, 0.04, 0.3]);

  /** It meets the felt: a slap, and the table under it. @param {number} delay */
  function land(delay) {
    rustle(1500, [delay, 0.002, 0.05, 0.3]);
    rustle(190, [delay, 0.004, 0.09, 1.1]);
  }

  /** @param {number} count @param {number} delay @param {number} slowness */
  function riffle(count, delay, slowness) {
    for (let card = 0; card < count; card++) flick((delay + card * CARDS_APART_SECONDS) * slowness);
    land((delay + count * CARDS_APART_SECONDS + 0.15) * slowness);
  }

  /** Plucked strings, whose overtones die first. @param {number[]} chord @param {number} delay */
  function strum(chord, delay) {
    chord.forEach((pitch, index) => {
      for (const overtone of [1, 2]) {
        const string = new OscillatorNode(audio, { frequency: pitch * overtone });
        play(string, string, [delay + index * 0.08, 0.004, 1.6 / overtone, 0.06 / overtone ** 2]);
      }
    });
  }

  /** @type {Record<string, (slowness: number) => void>} In step with the cards as they are seen. */
  const sounds = {
    move() {
      rustle(2400, [0, 0.04, 0.1, 0.08]);
      land(0.13 * pace());
    },
    turn(slowness) {
      rustle(5000, [0.05 * slowness, 0.07, 0.03, 0.06]);
      flick(0.2 * slowness);
    },
    deal: (slowness) => riffle(board.columns.length, 0, slowness),
    run(slowness) {
      riffle(13, 0.42, slowness);
      strum(board.view.runs?.length === 8 ? WIN_CHORD : RUN_CHORD, 1.15 * slowness);
    },
  };

  for (const [name, sound] of Object.entries(sounds)) {
    board.addEventListener(name, () => {
      if (!setup.preferences.sound || document.hidden || audio?.state !== "running") return;
      // In a task of its own, so that the cards set off first.
      setTimeout(sound, 0, pace() || 0.5);
    });
  }
  for (const press of ["pointerup", "keydown", "change"]) addEventListener(press, wake, true);
}
