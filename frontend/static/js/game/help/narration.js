// Each change of the table in words, for a screen reader.

import { cardName, suitName } from "../../board/faces.js";
import { gettext } from "../../words.js";
import { announce } from "../notices.js";

/** @import { Intent, State } from "../../types" */

/** @param {State} after @param {State} before @param {Intent | null} intent */
export function narrate(after, before, intent) {
  const follows = after.seq === before.seq + 1;
  announce(follows ? describe(after, before, intent) : gettext("The table has changed."));
}

/** @param {State} after @param {State} before @param {Intent | null} intent */
function describe(after, before, intent) {
  const said = [];
  if (after.undos > before.undos) {
    said.push(intent?.do === "restart" ? gettext("Restarted.") : gettext("Undone."));
  } else if (after.stock < before.stock) {
    const cards = after.columns.flatMap(({ up }) => up.slice(-1).map(cardName)).join(", ");
    said.push(gettext("Dealt. The columns end in: %(cards)s.", { cards }));
  }
  after.columns.forEach(({ down, up }, index) => {
    const [was, column] = [before.columns[index], index + 1];
    const came = down + up.length - was.down - was.up.length;
    if (came > 0 && came <= up.length && after.stock === before.stock) {
      const card = cardName(up[up.length - came]);
      said.unshift(gettext("Moved the %(card)s to column %(column)s.", { card, column }));
    }
    if (down < was.down) said.push(gettext("Turned the %(card)s.", { card: cardName(up[0]) }));
    if (came && !up.length) said.push(gettext("Column %(column)s is empty.", { column }));
  });
  for (const suit of after.runs.slice(before.runs.length)) {
    said.push(gettext("Completed a run of %(suit)s.", { suit: suitName(suit) }));
  }
  return said.join(" ");
}
