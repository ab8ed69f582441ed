// The replay page: the game's recording, and the lines of its review that branch off it.

import { gettext } from "../words.js";
import { loadFrames, unpack } from "./film.js";
import { linkedFrame, linkTo, listMoves, markCurrent, markMistakes } from "./moves.js";
import { part } from "./parts.js";
import { Player } from "./player.js";
import { awaitReview, drawReview } from "./review.js";
import { drawTimeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { chanceAt } from "./words.js";

/** @import { Coach } from "./asking.js" */
/** @import { Film, Frame } from "./film.js" */

const screen = part("#replay", HTMLElement);
const link = part("#position-link", HTMLInputElement);

/** @param {Frame[]} played */
async function start(played) {
  const player = new Player(part("#board", HTMLElement), played);
  const offers = document.querySelector("#from-here") !== null;
  const transport = new Transport(player, follow);
  /** @type {Coach | undefined} */
  let coach;
  /** The line that is shown in place of the game. @type {{ fork: number, isWin: boolean }?} */
  let branch = null;

  function follow() {
    const { index, frame } = player;
    const inGame = branch?.fork ?? index;
    markCurrent(inGame);
    link.value = new URL(linkTo(inGame), location.href).href;
    for (const [name, text] of Object.entries(coach ? chanceAt(coach.changes, inGame) : {})) {
      part(`#now-${name}`, HTMLElement).textContent = text;
    }
    if (!offers) return;
    // A better plan leaves cards face down that a game would turn, so it is played from its start.
    part("#from-here [name=frame]", HTMLInputElement).value = String(
      branch?.isWin ? index : inGame,
    );
    part("[name=alternative]", HTMLInputElement).value = String(branch?.isWin ?? false);
    part("#from-here button", HTMLButtonElement).disabled = frame.progress === 100;
  }

  /** @param {Frame[]} frames @param {number} index */
  function draw(frames, index) {
    part("#branch", HTMLElement).hidden = !branch;
    part("#chance", HTMLElement).hidden = !screen.classList.toggle("reviewed", !!coach && !branch);
    drawTimeline(frames, branch ? undefined : coach);
    transport.load(frames, index);
  }

  /** @param {number} index */
  function showGame(index) {
    branch = null;
    draw(played, Math.min(index, played.length - 1));
  }

  /** @param {Film} film @param {number} fork @param {boolean} isWin */
  function showBranch(film, fork, isWin) {
    branch = { fork, isWin };
    const name = isWin ? gettext("The solver’s line") : gettext("The better plan");
    part("#branch strong", HTMLElement).textContent = name;
    draw(unpack(film), 0);
    lookAtTable();
  }

  /** @param {number} index */
  function goTo(index) {
    showGame(index);
    lookAtTable();
  }

  listMoves(played, showGame);
  addEventListener("hashchange", () => showGame(linkedFrame()));
  showGame(linkedFrame());
  if (!offers) return;
  const review = await awaitReview();
  const { frame: turn = 0, alternative } = review;
  drawReview(
    review,
    ({ frame }) => goTo(frame),
    ({ frame, better }) => showBranch(better, frame, false),
  );
  coach = review.coach;
  markMistakes(coach);
  showGame(player.index);
  part("#show-win", HTMLElement).onclick = () => alternative && showBranch(alternative, turn, true);
  part("#show-turn", HTMLElement).onclick = () => goTo(turn);
  part("#leave-branch", HTMLElement).onclick = () => goTo(branch?.fork ?? 0);
}

function lookAtTable() {
  screen.scrollIntoView({ block: "nearest" });
  part("#play", HTMLElement).focus({ preventScroll: true });
}

link.onfocus = () => link.select();
loadFrames(screen.dataset.frames ?? "").then(start, (error) => {
  part("#caption", HTMLElement).textContent = error.message;
});
