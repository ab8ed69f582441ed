// The break's replay of the last round's best game, played again and again.

import { loadFrames } from "../archive/film.js";
import { Player } from "../archive/player.js";
import { byId, make, write } from "../races/elements.js";
import { gettext } from "../words.js";

/** @import { EventNews } from "./types" */

const [QUICKEST_STEP_MS, SLOWEST_STEP_MS] = [150, 600];
const FRAMES_OF_REST = 8;

/** @type {string | undefined} */
let shown;
let timer = 0;

/** Outside a break, no card stays in the page. @param {EventNews} event */
export async function showFilm({ phase, replay, round, next_ms }) {
  const game = phase === "break" ? replay?.game : undefined;
  write(byId("film-caption"), caption(round, replay));
  if (game === shown) return;
  shown = game;
  clearInterval(timer);
  byId("film").replaceChildren();
  if (!game) return;
  const frames = await loadFrames(`/games/${game}/frames/`).catch(() => null);
  if (!frames || game !== shown) return;
  const felt = byId("film").appendChild(make("div", "felt"));
  const player = new Player(felt, frames);
  const fitting = (next_ms ?? Infinity) / (frames.length + FRAMES_OF_REST);
  let step = 0;
  timer = setInterval(
    () => player.show(++step % (frames.length + FRAMES_OF_REST)),
    Math.max(QUICKEST_STEP_MS, Math.min(fitting, SLOWEST_STEP_MS)),
  );
}

/** @param {number} round @param {EventNews["replay"]} replay */
function caption(round, replay) {
  if (!replay) return gettext("Round %(round)s is over", { round });
  const blanks = { name: `\u2068${replay.name}\u2069`, round, place: replay.place };
  return replay.place === 1
    ? gettext("How %(name)s won round %(round)s", blanks)
    : gettext("How %(name)s took place %(place)s in round %(round)s", blanks);
}
