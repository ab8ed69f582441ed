// Racers and their places, in order and in words.

import { gettext } from "../words.js";

/** @import { Race, Racer } from "./types" */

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

/** For showing beside `roleOf`, which says "bot" in the page's language. @param {Racer} racer */
export const bareName = ({ name, role }) => (role === "bot" ? name.replace(/ bot$/, "") : name);

/** Set apart, since a name may run right to left. @param {Racer} racer */
export const nameOf = ({ name }) => `\u2068${name}\u2069`;

/** Plainly says who is not a live person. @param {Racer} racer */
export const roleOf = ({ role }) =>
  role === "bot" ? gettext("bot") : role === "recording" ? gettext("recording") : "";
