// The track beside a table, and the counts over it: down to the start, and down to the end.

import { gettext } from "../words.js";
import { cue } from "./cues.js";
import { byId, write } from "./elements.js";
import { LAST_SECONDS } from "./field/progress.js";
import { onRace, raceClock } from "./race.js";

/** @import { Race } from "./types" */

const TICK_MS = 50;
const BEEPS = 3;
const GO_MS = 700;

const countdown = byId("countdown");
const number = countdown.children[0];
/** @type {Race | null} */
let race = null;
/** The cards come on the server's word, and the countdown must not cover them for a moment. */
let [hasCards, isPlaying] = [false, true];

onRace((latest) => {
  if (race && race.phase !== "over" && latest.phase === "over") {
    const own = latest.racers.find(({ seat }) => seat === latest.seat);
    cue(own?.place === 1 ? "won" : "end");
  }
  race = latest;
});
byId("race-news").addEventListener("news", (event) => {
  const kind = /** @type {CustomEvent} */ (event).detail;
  if (kind !== "end") cue(kind);
});
document.addEventListener("spiderweb:state", ({ detail: { status } }) => {
  [hasCards, isPlaying] = [true, status === "playing"];
  count();
});
setInterval(count, TICK_MS);

if (byId("race").dataset.rated) {
  const warning = gettext(
    "Your rival then wins this rated race at once, however far ahead you are.",
  );
  document.querySelector("#confirm-resign p")?.replaceChildren(warning);
}

function count() {
  const [stage, text, sound] = (race && isPlaying && countOf(raceClock(), race.limit_ms)) || [];
  countdown.hidden = !stage;
  countdown.dataset.stage = stage ?? "";
  if (!text || number.textContent === text) return;
  write(number, text);
  cue(sound ?? "");
  for (const animation of number.getAnimations()) animation.currentTime = 0;
}

/** A stage, what it shows and its sound. @param {number} elapsed @param {number} limit */
function countOf(elapsed, limit) {
  const [toStart, toEnd] = [Math.ceil(-elapsed / 1000), Math.ceil((limit - elapsed) / 1000)];
  if (!hasCards) {
    return (
      toStart > 0 &&
      toStart < Infinity && ["before", String(toStart), toStart > BEEPS ? "" : "count"]
    );
  }
  if (elapsed < GO_MS) return Number.isFinite(elapsed) && ["go", gettext("Go!"), "go"];
  return toEnd > 0 && toEnd <= LAST_SECONDS && ["last", String(toEnd), "tick"];
}
