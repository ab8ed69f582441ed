// Racers and their places, in order and in words.

import { shownName } from "../../names.js";
import { gettext } from "../../words.js";

/** @import { Race, Racer } from "../types" */

const COLOURS = 16;

/** @param {number} place */
export function ordinal(place) {
  const rules = new Intl.PluralRules(document.documentElement.lang, { type: "ordinal" });
  /** @type {Record<string, string>} */
  const forms = {
    one: gettext("%(place)sst", { place }),
    two: gettext("%(place)snd", { place }),
    few: gettext("%(place)srd", { place }),
  };
  return forms[rules.select(place)] ?? gettext("%(place)sth", { place });
}

/** @param {Race} race */
export const inOrder = ({ racers }) => [...racers].sort((a, b) => a.rank - b.rank);

/** The class that gives a racer one colour on every page. @param {Racer} racer */
export const colourOf = ({ lane }) => `colour-${lane % COLOURS}`;

/** For showing beside `roleOf`. A bot's name comes in English. @param {Racer} racer */
export function bareName({ name, role }) {
  if (role !== "bot") return shownName(name);
  /** @type {Record<string, string>} */
  const levels = {
    "Novice bot": gettext("Novice"),
    "Easy bot": gettext("Easy"),
    "Steady bot": gettext("Steady"),
    "Fast bot": gettext("Fast"),
    "Expert bot": gettext("Expert"),
  };
  return levels[name] ?? name.replace(/ bot$/, "");
}

/** Set apart, since a name may run right to left. @param {Racer} racer */
export function nameOf(racer) {
  const name = bareName(racer);
  return `\u2068${racer.role === "bot" ? gettext("%(name)s bot", { name }) : name}\u2069`;
}

/** Plainly says who is not a live person. @param {Racer} racer */
export const roleOf = ({ role }) =>
  role === "bot" ? gettext("bot") : role === "recording" ? gettext("recording") : "";
