// A socket sends everyone the same names, so those that the site gave are translated here.

import { gettext } from "./words.js";

/** As `names.shown` on the server. @param {string} name */
export const shownName = (name) =>
  name
    .replace(/^Guest (\d+)/, (_, number) => gettext("Guest %(number)s", { number }))
    .replace(/^Deleted player/, gettext("Deleted player"));
