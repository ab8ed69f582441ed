// The racers as lanes, the best on top, each with a spider that runs along it.

import { duration } from "../../duration.js";
import { gettext, ngettext } from "../../words.js";
import { make, write } from "../elements.js";
import { bareName, colourOf, inOrder, nameOf, roleOf } from "./places.js";

/** @import { Race, Racer } from "../types" */

const SWAP_MS = 450;
/** A phone has room for so many lanes. */
const NEAREST = 4;
/** Few get far in a short race, so its lanes begin as this part of the whole way. */
const SHORTEST_COURSE = 30;
const SHORT_RACE_MS = 6 * 60_000;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Keeps the lanes of a list in step with a race. @param {HTMLElement} list */
export function useLanes(list) {
  /** @type {Map<number, ReturnType<typeof newLane>>} */
  const lanes = new Map();

  return (/** @type {Race} */ race) => {
    const ranked = inOrder(race);
    const shown = ranked.map((racer) => lanes.get(racer.seat) ?? newLane(racer));
    const own = ranked.findIndex(({ seat }) => seat === race.seat);
    const course = courseOf(race);
    list.classList.toggle("crowded", ranked.length > 8);
    shown.forEach((lane, index) => {
      lanes.set(ranked[index].seat, lane);
      lane.show(ranked[index], race, course);
      lane.item.classList.toggle(
        "after-gap",
        ranked[index].rank > (ranked[index - 1]?.rank ?? 0) + 1,
      );
      lane.item.classList.toggle("far", !isNear(index, own, ranked.length));
    });
    reorder(
      list,
      shown.map(({ item }) => item),
    );
    return ranked;
  };
}

/** The progress at the end of a lane. @param {Race} race */
function courseOf({ racers, limit_ms }) {
  const furthest = Math.max(...racers.map(({ progress }) => progress));
  return limit_ms > SHORT_RACE_MS ? 100 : Math.min(Math.max(SHORTEST_COURSE, furthest + 6), 100);
}

/** The leader, and those around oneself. @param {number} index @param {number} own @param {number} count */
function isNear(index, own, count) {
  const first = Math.max(1, Math.min(own - 1, count - NEAREST + 1));
  return index === 0 || (index >= first && index < first + NEAREST - 1);
}

/** Lanes slide past each other. @param {HTMLElement} list @param {HTMLElement[]} items */
function reorder(list, items) {
  const { children } = list;
  if (children.length === items.length && items.every((item, at) => children[at] === item)) return;
  const tops = items.map((item) => (item.offsetParent ? item.offsetTop : null));
  list.replaceChildren(...items);
  if (stillness.matches) return;
  items.forEach((item, index) => {
    const moved = (tops[index] ?? item.offsetTop) - item.offsetTop;
    if (moved)
      item.animate({ translate: [`0 ${moved}px`, "0 0"] }, { duration: SWAP_MS, easing: "ease" });
  });
}

/** @param {Racer} first */
function newLane(first) {
  const [place, name, label] = [make("span", "place"), make("bdi"), make("span", "badge")];
  const [figure, details] = [make("b", "figure"), make("span", "details")];
  const bar = document.createElement("progress");
  const [runner, runs] = [make("i", "runner"), make("span", "runs-done")];
  const who = make("span", "who", name, label);
  who.dataset.seat = String(first.seat);
  runs.setAttribute("aria-hidden", "true");
  const item = make(
    "li",
    colourOf(first),
    place,
    who,
    figure,
    bar,
    make("span", "course", runs, runner),
    details,
  );

  /** @param {Racer} racer @param {Race} race @param {number} course */
  function show(racer, race, course) {
    const [own, playing] = [racer.seat === race.seat, racer.status === "playing"];
    const offline = playing && !racer.online && race.phase === "running";
    item.classList.toggle("you", own);
    item.classList.toggle("first", racer.place === 1);
    item.classList.toggle("faded", offline || (racer.status === "lost" && race.phase !== "over"));
    write(place, String(racer.place ?? racer.rank));
    write(name, bareName(racer));
    write(label, roleOf(racer) || (own ? gettext("you") : offline ? gettext("offline") : ""));
    write(figure, figureOf(racer));
    write(details, describe(racer, race));
    write(runs, "♠".repeat(racer.runs));
    Object.assign(bar, { max: course, value: racer.progress });
    bar.setAttribute("aria-label", gettext("Progress of %(name)s", { name: nameOf(racer) }));
    bar.setAttribute("aria-valuetext", `${racer.progress}%`);
    item.style.setProperty("--along", String(racer.progress / course));
  }
  return { item, show };
}

/** @param {Racer} racer */
export const figureOf = ({ status, time_ms, progress }) =>
  status === "won" ? duration(time_ms ?? 0) : `${progress}%`;

/** @param {Racer} racer @param {Race} race */
function describe(racer, race) {
  const moves = ngettext("%(count)s move", "%(count)s moves", racer.moves);
  if (racer.status === "won") return `${gettext("Finished")} · ${moves}`;
  if (racer.status === "lost" && race.phase !== "over") return `${gettext("Out")} · ${moves}`;
  return `${ngettext("%(count)s run", "%(count)s runs", racer.runs)} · ${moves}`;
}
