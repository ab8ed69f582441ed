// The racers as lanes with progress bars, the best on top.

import { duration } from "../duration.js";
import { make, write } from "./elements.js";

/** @import { Race, Racer } from "./types" */

const ORDINALS = ["1st", "2nd", "3rd"];

/** @param {number} place */
export const ordinal = (place) => ORDINALS[place - 1] ?? `${place}th`;

/** @param {number} count @param {string} thing */
export const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** Keeps the lanes of a list in step with a race. @param {HTMLElement} list */
export function useLanes(list) {
  /** @type {Map<number, ReturnType<typeof newLane>>} */
  const lanes = new Map();
  /** Seats in their last order, so that whoever reached a figure first stays ahead. */
  let order = /** @type {number[]} */ ([]);

  return (/** @type {Race} */ race) => {
    race.racers.forEach((racer, colour) => {
      if (!lanes.has(racer.seat)) lanes.set(racer.seat, newLane(racer, colour));
    });
    const ranked = [...race.racers].sort(
      (a, b) =>
        (a.place ?? 99) - (b.place ?? 99) ||
        b.progress - a.progress ||
        order.indexOf(a.seat) - order.indexOf(b.seat),
    );
    list.classList.toggle("crowded", ranked.length > 8);
    order = ranked.map(({ seat }) => seat);
    ranked.forEach((racer, rank) => {
      const lane = /** @type {ReturnType<typeof newLane>} */ (lanes.get(racer.seat));
      lane.show(racer, rank, race);
      if (list.children[rank] !== lane.item) list.insertBefore(lane.item, list.children[rank]);
    });
    return ranked;
  };
}

/** @param {Racer} first @param {number} colour */
function newLane({ seat, role }, colour) {
  const [place, name, label] = [make("span", "place"), make("bdi"), make("span", "badge")];
  const [figure, details] = [make("b", "figure"), make("span", "details")];
  const bar = Object.assign(document.createElement("progress"), { max: 100 });
  const who = make("span", "who", name, label);
  who.dataset.seat = String(seat);
  const item = make("li", `colour-${colour}`, place, who, figure, bar, details);

  /** @param {Racer} racer @param {number} rank @param {Race} race */
  function show(racer, rank, race) {
    const [own, playing] = [racer.seat === race.seat, racer.status === "playing"];
    const offline = playing && !racer.online && race.phase === "running";
    const isRecorded = role === "bot" || role === "recording";
    item.classList.toggle("you", own);
    item.classList.toggle("first", racer.place === 1);
    item.classList.toggle("faded", offline || racer.status === "lost");
    write(place, String(racer.place ?? rank + 1));
    write(name, racer.name);
    write(label, isRecorded ? role : own ? "you" : offline ? "offline" : "");
    write(figure, racer.status === "won" ? duration(racer.time_ms ?? 0) : `${racer.progress}%`);
    write(details, describe(racer, race));
    bar.value = racer.progress;
    bar.setAttribute("aria-label", `Progress of ${racer.name}`);
  }
  return { item, show };
}

/** @param {Racer} racer @param {Race} race */
function describe(racer, race) {
  const moves = plural(racer.moves, "move");
  if (racer.status === "won") return `Finished · ${moves}`;
  if (racer.status === "lost") return `${howOut(racer, race)} · ${moves}`;
  return `${plural(racer.runs, "run")} · ${moves}`;
}

/** @param {Racer} racer @param {Race} race */
const howOut = (racer, race) => ((racer.time_ms ?? 0) < race.limit_ms ? "Resigned" : "Out of time");
