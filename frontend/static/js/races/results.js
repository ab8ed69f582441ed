// The results page: every replay and the chart follow one time slider.

import { loadFrames } from "../archive/film.js";
import { Player } from "../archive/player.js";
import { keepAwake } from "../awake.js";
import { duration } from "../duration.js";
import { gettext } from "../words.js";
import { byId, write } from "./elements.js";
import { showPodium } from "./field/podium.js";
import { onRace } from "./race.js";
import { tables } from "./tables.js";

const CHART_WIDTH = 1000;
const KEY_STEPS = 100;

const slider = /** @type {HTMLInputElement} */ (byId("moment"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const chart = /** @type {SVGElement} */ (document.querySelector("#chart svg"));
const length = Number(slider.max);
/** @type {((milliseconds: number) => void)[]} */
const replays = [];
const playLabel = byId("play").textContent ?? "";
let moment = 0;
let animation = 0;

/** @param {number} milliseconds */
function seek(milliseconds) {
  moment = Math.max(0, Math.min(milliseconds, length));
  slider.value = String(moment);
  slider.setAttribute("aria-valuetext", duration(moment));
  write(byId("moment-text"), duration(moment));
  byId("playhead").setAttribute("d", `M${(moment / length) * CHART_WIDTH} 0V100`);
  for (const replay of replays) replay(moment);
}

function play() {
  if (moment === length) seek(0);
  let last = performance.now();
  const step = () => {
    const now = performance.now();
    seek(moment + (now - last) * Number(speed.value));
    last = now;
    if (moment < length) animation = requestAnimationFrame(step);
    else pause();
  };
  animation = requestAnimationFrame(step);
  write(byId("play"), gettext("Pause"));
  keepAwake(true);
}

function pause() {
  cancelAnimationFrame(animation);
  animation = 0;
  write(byId("play"), playLabel);
  keepAwake(false);
}

byId("play").onclick = () => (animation ? pause() : play());
slider.step = String(Math.min(length / KEY_STEPS, 1000));
slider.oninput = () => seek(slider.valueAsNumber);
chart.onpointerdown = chart.onpointermove = ({ buttons, clientX }) => {
  const { left, width } = chart.getBoundingClientRect();
  if (buttons) seek(((clientX - left) / width) * length);
};

seek(slider.valueAsNumber); // on a slow line, the slider can be moved before this script arrives
onRace((race) => showPodium(byId("podium"), race));

for (const { data, felt, say, count } of tables) {
  loadFrames(data.frames ?? "").then(
    (frames) => {
      const player = new Player(felt, frames);
      replays.push((milliseconds) => count(player.seek(milliseconds)));
      seek(moment);
    },
    (error) => say(error.message),
  );
}
