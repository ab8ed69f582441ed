// Counts down to the change of day, and writes that moment in local time.

import { duration } from "../duration.js";

for (const time of document.querySelectorAll("time[data-local]")) {
  const moment = new Date(time.getAttribute("datetime") ?? "");
  const local = moment.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  time.textContent = `${local} your time (${time.textContent})`;
}

const clock = document.querySelector("[data-countdown]");
if (clock instanceof HTMLElement) {
  // The server says how long is left, so a wrong clock on this device does no harm.
  const end = Date.now() + Number(clock.dataset.countdown);
  const timer = setInterval(() => {
    clock.textContent = duration(end - Date.now());
    if (Date.now() < end) return;
    clearInterval(timer);
    reloadSoon();
  }, 250);
}

/** Not all pages at once, and only when the server answers. */
function reloadSoon() {
  const reload = (/** @type {Response} */ { ok }) => (ok ? location.reload() : reloadSoon());
  setTimeout(() => fetch("/healthz").then(reload, reloadSoon), Math.random() * 5000);
}
