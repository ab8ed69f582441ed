// The replay page: the game's recording, and the solver's line that branches off it.

import { loadFrames, unpack } from "./film.js";
import { part } from "./parts.js";
import { Player } from "./player.js";
import { followReview } from "./review.js";
import { drawTimeline } from "./timeline.js";
import { Transport } from "./transport.js";

/** @import { Frame } from "./film.js" */

const screen = part("#replay", HTMLElement);

/** @param {Frame[]} played */
async function start(played) {
  const player = new Player(part("#board", HTMLElement), played);
  const offers = document.querySelector("#from-here") !== null;
  const transport = new Transport(player, () => offers && aimPractice());
  /** @type {number | undefined} */
  let turn;

  function aimPractice() {
    const { index, frames, frame } = player;
    part("[name=frame]", HTMLInputElement).value = String(index);
    part("[name=alternative]", HTMLInputElement).value = String(frames !== played);
    part("#from-here button", HTMLButtonElement).disabled = frame.progress === 100;
  }

  /** @param {Frame[]} frames @param {number} index */
  function show(frames, index) {
    part("#branch", HTMLElement).hidden = frames === played;
    drawTimeline(frames, frames === played ? turn : undefined);
    transport.load(frames, index);
  }

  show(played, 0);
  if (!offers) return;
  const { frame = 0, turning_point, alternative } = await followReview();
  if (!alternative) return;
  turn = turning_point ? frame : undefined;
  drawTimeline(played, turn);
  const destinations = {
    "#show-win": () => show(unpack(alternative), 0),
    "#show-turn": () => show(played, frame),
    "#leave-branch": () => show(played, frame),
  };
  for (const [button, go] of Object.entries(destinations)) {
    part(button, HTMLElement).onclick = () => {
      go();
      screen.scrollIntoView({ block: "nearest" });
      part("#play", HTMLElement).focus({ preventScroll: true });
    };
  }
}

loadFrames(screen.dataset.frames ?? "").then(start, (error) => {
  part("#caption", HTMLElement).textContent = error.message;
});
