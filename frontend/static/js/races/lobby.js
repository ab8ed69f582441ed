// The lobby: who is here and ready, and the way to the table at the start.

import { keepAwake } from "../awake.js";
import { shownName } from "../names.js";
import { gettext, ngettext } from "../words.js";
import { byId, make, write } from "./elements.js";
import { key, onRace, send, unlessLeaving } from "./race.js";

/** @import { Race, Racer } from "./types" */

const { role } = byId("race").dataset;
const mostRacers = Number(byId("race").dataset.seats);
let shown = "";
/** @type {string | undefined} */
let worded;

keepAwake(true);

onRace(
  unlessLeaving((race) => {
    const roleNow = race.seat === null ? "visitor" : race.seat === race.host ? "host" : "racer";
    if (race.you && race.phase !== "over") location.replace(`/games/${race.you}/`);
    else if (race.phase !== "lobby" || roleNow !== role) location.replace(`/races/${key}/`);
    else show(race);
  }),
);

/** @param {Race} race */
function show(race) {
  const { racers, watchers } = race;
  const wording = JSON.stringify([race.terms, race.scored]);
  if (wording !== worded) reword().catch(() => {}); // the next change tries again
  worded = wording;
  const seated = gettext("%(count)s of %(most)s", { count: racers.length, most: mostRacers });
  const watching = ngettext("%(count)s watching", "%(count)s watching", watchers);
  write(byId("head-count"), watchers ? `${seated} · ${watching}` : seated);
  if (shown !== JSON.stringify([racers, race.host])) {
    shown = JSON.stringify([racers, race.host]);
    byId("seats").replaceChildren(...racers.map((racer, colour) => seatOf(racer, colour, race)));
  }
  if (role === "host") showHost(race);
  else if (role === "racer") showRacer(race);
  else if (document.getElementById("join")) {
    byId("join").hidden = racers.length >= mostRacers;
    byId("full").hidden = racers.length < mostRacers;
  }
}

/** The rules and the running score, as the server now words them. */
async function reword() {
  const html = await (await fetch(`/races/${key}/`)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const id of ["goal", "terms", "score"])
    byId(id).replaceWith(page.getElementById(id) ?? byId(id));
}

/** @param {Race} race */
function showHost({ racers, host }) {
  const others = racers.filter(({ seat }) => seat !== host);
  const ready = others.filter((racer) => racer.ready).length;
  byId("start").toggleAttribute("disabled", !others.length);
  let state = gettext("%(ready)s of %(count)s ready. You need not wait for the rest.", {
    ready,
    count: others.length,
  });
  if (ready === others.length) state = gettext("Everyone is ready.");
  write(
    byId("lobby-state"),
    others.length ? state : gettext("Share the link: a race needs one more."),
  );
}

/** @param {Race} race */
function showRacer({ racers, seat }) {
  const ready = racers.some((racer) => racer.seat === seat && racer.ready);
  write(byId("ready"), ready ? gettext("I’m not ready") : gettext("I’m ready"));
  byId("ready").classList.toggle("primary", !ready);
  byId("ready").onclick = () => send({ do: "ready", ready: !ready });
}

/** @param {Racer} racer @param {number} colour @param {Race} race */
function seatOf(racer, colour, race) {
  const who = make("span", "racer", make("bdi", "", shownName(racer.name)));
  who.dataset.seat = String(racer.seat);
  const item = make("li", `row colour-${colour}`, who);
  const badge = (/** @type {string} */ text, tone = "") =>
    item.append(make("span", `badge ${tone}`, text));
  if (racer.seat === race.seat) badge(gettext("you"));
  else if (racer.role === "guest") badge(gettext("guest"), "wide-only");
  if (!racer.online) badge(gettext("away"), "bad");
  if (racer.seat === race.host) badge(gettext("Host"), "gold");
  else badge(racer.ready ? gettext("Ready") : gettext("Not ready"), racer.ready ? "good" : "");
  if (role === "host" && racer.seat !== race.seat) {
    const remove = make("button", "button quiet small remove", "×");
    remove.title = gettext("Remove %(name)s", { name: shownName(racer.name) });
    remove.setAttribute("aria-label", remove.title);
    remove.onclick = () => send({ do: "remove", seat: racer.seat });
    item.append(remove);
  }
  return item;
}
