// Counts down to the change of day, and then brings the new day's page.

import { duration } from "../duration.js";

const SPREAD_MS = 5000;

/** A reload without a network would end on the browser's error page. */
async function reloadWhenReachable() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(reloadWhenReachable, SPREAD_MS);
}

const clock = document.querySelector("[data-countdown]");
if (clock instanceof HTMLElement) {
  // The server says how long is left, so a wrong clock on this device does no harm.
  const end = Date.now() + Number(clock.dataset.countdown);
  const timer = setInterval(() => {
    clock.textContent = duration(end - Date.now());
    if (Date.now() < end) return;
    clearInterval(timer);
    setTimeout(reloadWhenReachable, Math.random() * SPREAD_MS);
  }, 250);
}
