// An event's page, which takes a player to their table when a round starts.

import { byId, make, write } from "../races/elements.js";
import { gettext, ngettext } from "../words.js";
import { onEvent } from "./event.js";
import { hasScores, headCount, lineOf } from "./standings.js";
import "./controls.js";
import "./stage.js";

/** @import { EventNews } from "./types" */

const LINES_AT_FIRST = 30;

const { key, plan, status, visited, host } = byId("event").dataset;
const isHost = host !== undefined;
let showsAll = false;

onEvent((event) => {
  const isOutdated =
    event.plan !== plan || (event.status ?? "") !== status || Boolean(event.entrants) !== isHost;
  if (event.phase === "round" && event.status === "in" && event.you && event.you !== visited) {
    location.replace(`/games/${event.you}/`);
  } else if (event.phase === "over" || isOutdated) location.replace(`/events/${key}/`);
  else show(event);
});

/** @param {EventNews} event */
function show(event) {
  const { standings, line } = event;
  const isShown = (/** @type {number} */ index) =>
    showsAll || index < LINES_AT_FIRST || (line !== null && Math.abs(index - line) < 2);
  const shown = [...standings.keys()].filter(isShown);
  byId("standings").replaceChildren(...shown.map((index) => removable(event, index)));
  byId("standings").classList.toggle("unscored", !hasScores(event));
  byId("show-all").hidden = shown.length === standings.length;
  byId("show-all").onclick = () => {
    showsAll = true;
    show(event);
  };
  write(byId("standings-title"), hasScores(event) ? gettext("Standings") : gettext("Players"));
  write(byId("head-count"), headCount(standings.length));
  if (status === "in") write(byId("own-line"), ownLine(event));
}

/** @param {EventNews} event */
function ownLine({ standings, line }) {
  const own = standings[line ?? -1];
  if (!own?.points) return "";
  return ngettext(
    "You are in place %(place)s of %(players)s, with %(count)s point.",
    "You are in place %(place)s of %(players)s, with %(count)s points.",
    own.points,
    { place: own.place, players: standings.length },
  );
}

/** @param {EventNews} event @param {number} index */
function removable(event, index) {
  const item = lineOf(event, index);
  if (!event.entrants) return item;
  const [id, name] = [event.entrants[index], `\u2068${event.standings[index].name}\u2069`];
  const button = make("button", "button quiet small remove", "×");
  button.title = gettext("Remove %(name)s", { name });
  button.setAttribute("aria-label", button.title);
  button.toggleAttribute("disabled", index === event.line);
  button.dataset.opens = "remove";
  button.onclick = () => {
    write(byId("remove-title"), gettext("Remove %(name)s?", { name }));
    byId("remove").querySelector("[name=entrant]")?.setAttribute("value", String(id));
  };
  item.append(button);
  return item;
}
