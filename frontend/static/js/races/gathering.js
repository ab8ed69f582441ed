// Race now, in the seconds before its start: who has come, and the way to the table.

import { keepAwake } from "../awake.js";
import { shownName } from "../names.js";
import { gettext } from "../words.js";
import { byId, make } from "./elements.js";
import { key, onRace, unlessLeaving } from "./race.js";

const FEWEST_RACERS = 4;

keepAwake(true);
onRace(
  unlessLeaving(({ phase, you, seat, racers }) => {
    if (you && phase !== "over") location.replace(`/games/${you}/`);
    else if (phase !== "lobby") location.replace(`/races/${key}/`);
    const seats = racers.map((racer, colour) => {
      const item = make("li", `row colour-${colour}`);
      item.append(make("span", "racer", make("bdi", "", shownName(racer.name))));
      if (racer.seat === seat) item.append(make("span", "badge", gettext("you")));
      return item;
    });
    while (seats.length < FEWEST_RACERS) {
      seats.push(make("li", "row free", make("span", "racer", gettext("Looking…"))));
    }
    byId("seats").replaceChildren(...seats);
  }),
);
