// The lobby: who is here and ready, and the way to the table at the start.

import { byId, make, write } from "./elements.js";
import { key, onRace, send, unlessLeaving } from "./race.js";

/** @import { Race, Racer } from "./types" */

const MOST_RACERS = 16;

const { role } = byId("race").dataset;
let shown = "";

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
  const terms = race.terms ?? [];
  byId("terms").replaceChildren(...terms.map((term) => make("span", "badge", term)));
  const watching = watchers ? ` · ${watchers} watching` : "";
  write(byId("head-count"), `${racers.length} of ${MOST_RACERS}${watching}`);
  if (shown !== JSON.stringify([racers, race.host])) {
    shown = JSON.stringify([racers, race.host]);
    byId("seats").replaceChildren(...racers.map((racer, colour) => seatOf(racer, colour, race)));
  }
  if (role === "host") showHost(race);
  else if (role === "racer") showRacer(race);
  else if (document.getElementById("join")) {
    byId("join").hidden = racers.length >= MOST_RACERS;
    byId("full").hidden = racers.length < MOST_RACERS;
  }
}

/** @param {Race} race */
function showHost({ racers, host }) {
  const others = racers.filter(({ seat }) => seat !== host);
  const ready = others.filter((racer) => racer.ready).length;
  byId("start").toggleAttribute("disabled", !others.length);
  let state = `${ready} of ${others.length} ready. You need not wait for the rest.`;
  if (ready === others.length) state = "Everyone is ready.";
  write(byId("lobby-state"), others.length ? state : "Share the link: a race needs one more.");
}

/** @param {Race} race */
function showRacer({ racers, seat }) {
  const ready = racers.some((racer) => racer.seat === seat && racer.ready);
  write(byId("ready"), ready ? "I’m not ready" : "I’m ready");
  byId("ready").classList.toggle("primary", !ready);
  byId("ready").onclick = () => send({ do: "ready", ready: !ready });
}

/** @param {Racer} racer @param {number} colour @param {Race} race */
function seatOf(racer, colour, race) {
  const who = make("span", "racer", make("bdi", "", racer.name));
  who.dataset.seat = String(racer.seat);
  const item = make("li", `row colour-${colour}`, who);
  const badge = (/** @type {string} */ text, tone = "") =>
    item.append(make("span", `badge ${tone}`, text));
  if (racer.seat === race.seat) badge("you");
  else if (racer.role === "guest") badge("guest", "wide-only");
  if (!racer.online) badge("away", "bad");
  if (racer.seat === race.host) badge("Host", "gold");
  else badge(racer.ready ? "Ready" : "Not ready", racer.ready ? "good" : "");
  if (role === "host" && racer.seat !== race.seat) {
    const remove = make("button", "button quiet small remove", "×");
    remove.title = `Remove ${racer.name}`;
    remove.setAttribute("aria-label", remove.title);
    remove.onclick = () => send({ do: "remove", seat: racer.seat });
    item.append(remove);
  }
  return item;
}
