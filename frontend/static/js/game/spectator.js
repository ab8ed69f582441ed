// Keeps a spectator's screen on until the game is over.

import { keepAwake } from "../awake.js";

/** @param {import("../types").Table} table */
export function start({ game }) {
  const follow = () => keepAwake(game.confirmed?.state.status === "playing");
  follow();
  document.addEventListener("spiderweb:state", follow);
}
