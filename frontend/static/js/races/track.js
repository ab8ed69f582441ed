// The track beside a table, and the countdown over it.

import { byId, write } from "./elements.js";
import { raceClock } from "./race.js";
import "./progress.js";

const countdown = byId("countdown");
const timer = setInterval(() => {
  const left = -raceClock();
  countdown.hidden = !(left > 0 && left < Infinity);
  write(countdown.children[0], countdown.hidden ? "" : String(Math.ceil(left / 1000)));
}, 50);

// The cards come on the server's word, and the countdown must not cover them for a moment.
document.addEventListener(
  "spiderweb:state",
  () => {
    clearInterval(timer);
    countdown.hidden = true;
  },
  { once: true },
);
