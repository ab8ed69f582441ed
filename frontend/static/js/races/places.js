// Places, in order and in words.

import { gettext } from "../words.js";

/** @import { Racer } from "./types" */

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

/** Makes a function that ranks racers. Whoever reached a figure first stays ahead. */
export function useRanking() {
  /** @type {Map<number, number>} */
  let order = new Map();
  const before = (/** @type {Racer} */ { seat }) => order.get(seat) ?? order.size;
  return (/** @type {Racer[]} */ racers) => {
    const ranked = [...racers].sort(
      (a, b) =>
        (a.place ?? Infinity) - (b.place ?? Infinity) ||
        b.progress - a.progress ||
        before(a) - before(b),
    );
    order = new Map(ranked.map(({ seat }, rank) => [seat, rank]));
    return ranked;
  };
}

/** Set apart, since a name may run right to left. @param {Racer} racer */
export const nameOf = ({ name }) => `\u2068${name}\u2069`;

/** Plainly says who is not a live person. @param {Racer} racer */
export const roleOf = ({ role }) =>
  role === "bot" ? gettext("bot") : role === "recording" ? gettext("recording") : "";
