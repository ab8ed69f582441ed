// The sounds of a race, and the button that turns them off in this browser.

import { byId } from "./elements.js";

const STORED = "race-sounds";

/** @type {Record<string, number[][]>} Notes, each as a pitch in hertz, a delay and a length in seconds. */
const CUES = {
  count: [[440, 0, 0.18]],
  go: [[880, 0, 0.6]],
  passing: [
    [660, 0, 0.1],
    [880, 0.08, 0.18],
  ],
  passed: [
    [392, 0, 0.1],
    [311, 0.08, 0.2],
  ],
  run: [
    [523, 0, 0.12],
    [523, 0.13, 0.2],
  ],
  time: [[784, 0, 0.25]],
  tick: [[988, 0, 0.05]],
  end: [
    [392, 0, 0.9],
    [294, 0, 0.9],
  ],
  won: [
    [523, 0.5, 0.2],
    [659, 0.62, 0.2],
    [784, 0.74, 0.2],
    [1047, 0.86, 0.9],
  ],
};

const button = byId("race-sounds");
/** @type {AudioContext | undefined} */
let audio;
let isOn = localStorage.getItem(STORED) !== "off";

/** @param {string} name */
export function cue(name) {
  if (!isOn || audio?.state !== "running") return;
  for (const [frequency, delay, seconds] of CUES[name] ?? []) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

/** Some browsers let a page be heard only after a press on it. */
function wake() {
  button.setAttribute("aria-pressed", String(isOn));
  if (!isOn) return;
  audio ??= new AudioContext();
  audio.resume();
}

button.onclick = () => {
  isOn = !isOn;
  localStorage.setItem(STORED, isOn ? "on" : "off");
  wake();
  cue("count");
};
for (const press of ["pointerup", "keydown"]) addEventListener(press, wake, true);
wake();
