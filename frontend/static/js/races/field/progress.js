// A race under way: its lanes, the time left, and a line on what just happened.

import { duration } from "../../duration.js";
import { gettext } from "../../words.js";
import { byId, write } from "../elements.js";
import { onRace, raceClock } from "../race.js";
import { gapOf } from "./gap.js";
import { useLanes } from "./lanes.js";
import { useNews } from "./news.js";

/** @import { News, Race } from "../types" */

const TICK_MS = 100;
const HURRY_MS = 30_000;
export const LAST_SECONDS = 10;
const FRESH_MS = 3500;
/** A change of places waits for so long behind bigger news. */
const READING_MS = 1500;
const BIG_NEWS = ["end", "run", "own-run", "time"];

const line = byId("race-news");
const showLanes = useLanes(byId("lanes"));
const newsOf = useNews();
/** @type {Race | null} */
let latest = null;
let secondsLeft = Infinity;
let [busyUntil, staleTimer, waitTimer] = [0, 0, 0];

onRace((race) => {
  const ranked = showLanes(race);
  const news = newsOf(race, ranked);
  const own = ranked.find(({ seat, status }) => seat === race.seat && status === "playing");
  const gap = document.getElementById("race-gap");
  if (gap) write(gap, own?.moves ? gapOf(own, ranked) : "");
  if (news) tell(news);
  latest = race;
  tick();
});
setInterval(tick, TICK_MS);

/** @param {News} news */
function tell(news) {
  const [isBig, wait] = [BIG_NEWS.includes(news.kind), busyUntil - performance.now()];
  clearTimeout(waitTimer);
  if (!isBig && wait > 0) {
    waitTimer = setTimeout(tell, wait, news);
    return;
  }
  if (isBig) busyUntil = performance.now() + READING_MS;
  write(line, news.text);
  line.dataset.kind = news.kind;
  clearTimeout(staleTimer);
  staleTimer = setTimeout(() => delete line.dataset.kind, FRESH_MS);
  line.dispatchEvent(new CustomEvent("news", { detail: news.kind }));
}

function tick() {
  if (!latest) return;
  const [elapsed, isOver] = [raceClock(), latest.phase === "over"];
  const left = Math.max(latest.limit_ms - elapsed, 0);
  const time =
    elapsed < 0
      ? gettext("Starts in %(seconds)s", { seconds: Math.ceil(-elapsed / 1000) })
      : gettext("%(time)s left", { time: duration(left + 999) });
  write(byId("race-clock"), isOver ? gettext("Over") : time);
  byId("race-clock").classList.toggle("hurry", left < HURRY_MS && !isOver);

  const seconds = Math.ceil(left / 1000);
  const reaches = (/** @type {number} */ mark) => seconds === mark && secondsLeft === mark + 1;
  if (!isOver && elapsed > 1000) {
    if (reaches(60)) tell({ kind: "time", text: gettext("One minute left.") });
    if (reaches(LAST_SECONDS)) tell({ kind: "time", text: gettext("Ten seconds left!") });
  }
  secondsLeft = seconds;
}
