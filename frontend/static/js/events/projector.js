// The big screen: the code and who has come, the round, the break, and the podium.

import { byId, make, write } from "../races/elements.js";
import "./controls.js";
import { onEvent } from "./event.js";
import { showFilm } from "./film.js";
import { countIn } from "./stage.js";
import { hasScores, headCount, lineOf, pointCount } from "./standings.js";

/** @import { EventNews } from "./types" */

const LINES = 9;
/** These stay, while the rest take turns below them, so that everyone sees their name. */
const LEADERS = 3;
const PAGE_MS = 5000;
const MOST_NAMES = 48;
const IDLE_MS = 4000;

/** @type {EventNews | null} */
let latest = null;
let { plan } = byId("event").dataset;
let page = 0;
let [pageTimer, idleTimer] = [0, 0];

onEvent((event) => {
  if (event.phase !== latest?.phase) turnTo(0);
  byId("event").classList.toggle("first-round", event.phase === "round" && !hasScores(event));
  latest = { ...event, line: null };
  if (event.phase === "lobby") showNames(event);
  const count = hasScores(event) ? 0 : event.standings.length;
  write(byId("head-count"), count ? headCount(count) : "");
  showPodium(event);
  showStandings(latest);
  showFilm(event);
  if (event.plan !== plan) showPlan(event.plan);
});

/** Loading the page anew would take it out of full screen. @param {string} wanted */
async function showPlan(wanted) {
  const response = await fetch(location.href).catch(() => null);
  const fresh = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  if (!response?.ok || wanted !== latest?.plan) return;
  plan = wanted;
  document.title = fresh.title;
  for (const { id, textContent } of fresh.querySelectorAll("[data-of-plan]")) {
    write(byId(id), textContent ?? "");
  }
}

/** @param {number} number */
function turnTo(number) {
  page = number;
  clearTimeout(pageTimer);
  pageTimer = setTimeout(turnTo, PAGE_MS, page + 1);
  if (page && latest) showStandings(latest);
}

setInterval(() => {
  const seconds = Math.ceil(countIn() / 1000);
  byId("count-in").hidden = !(seconds > 0 && seconds < Infinity);
  write(byId("count"), byId("count-in").hidden ? "" : String(seconds));
}, 100);

/** The newest first, so that each sees their own arrive. @param {EventNews} event */
function showNames({ standings }) {
  const list = byId("names");
  const before = new Set([...list.children].map((item) => item.textContent));
  const names = standings.slice(-MOST_NAMES).reverse();
  list.replaceChildren(
    ...names.map(({ name }) => make("li", before.has(name) ? "" : "new", make("bdi", "", name))),
  );
  list.classList.toggle("crowded", names.length > 16);
}

/** @param {EventNews} event */
function showStandings(event) {
  const leaders = event.phase === "over" ? [] : [...event.standings.keys()].slice(0, LEADERS);
  const isWorthAPage = (/** @type {number} */ index) =>
    index < LINES || event.standings[index].points > 0;
  const rest = [...event.standings.keys()].slice(LEADERS).filter(isWorthAPage);
  const size = LINES - leaders.length;
  const from = (page % Math.ceil(rest.length / size || 1)) * size;
  const shown = [...leaders, ...rest.slice(from, from + size)];
  const lines = hasScores(event) ? shown.map((index) => lineOf(event, index)) : [];
  byId("standings").replaceChildren(...lines);
  lines[leaders.length]?.classList.toggle("apart", from > 0 && leaders.length > 0);
  byId("event").classList.toggle("no-side", event.phase === "over" && !lines.length);
}

/** Built once, so that the steps rise once. @param {EventNews} event */
function showPodium({ phase, standings }) {
  const top = phase === "over" ? standings.slice(0, LEADERS).filter(({ points }) => points) : [];
  const steps = top.map(({ name, place, points }) => {
    const parts = [make("bdi", "", name), make("span", "", pointCount(points))];
    return make("li", `step-${place}`, ...parts, make("b", "", String(place)));
  });
  const text = steps.map((step) => step.textContent).join("");
  if (text !== byId("podium").textContent) byId("podium").replaceChildren(...steps);
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();

function wake() {
  clearTimeout(idleTimer);
  byId("event").classList.remove("idle");
  idleTimer = setTimeout(() => byId("event").classList.add("idle"), IDLE_MS);
}
for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, wake);
wake();
