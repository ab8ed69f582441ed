// Keeps a daily's page up to date. The socket says only that something changed, and the page is
// fetched again: at once on a quiet board, and ever less often on a busy one.

import { showMoments } from "../moments.js";
import { connect } from "../socket.js";
import "./countdown.js";
import "./share.js";

const SHORTEST_REST_MS = 1000;
const LONGEST_REST_MS = 30_000;

let stale = false;
let resting = false;
let rest = SHORTEST_REST_MS;

function changed() {
  stale = true;
  refreshIfDue();
}

async function refreshIfDue() {
  if (!stale || resting || document.hidden) return;
  stale = false;
  resting = true;
  await refresh().catch(() => {
    stale = true;
  });
  setTimeout(
    () => {
      resting = false;
      rest = stale ? Math.min(rest * 2, LONGEST_REST_MS) : SHORTEST_REST_MS;
      refreshIfDue();
    },
    rest * (0.75 + Math.random() / 2),
  );
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  showMoments(fresh);
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    // A part with a form has a new CSRF token each time, and a press on it must not be lost.
    if (next && !next.isEqualNode(part) && !next.querySelector("form")) swap(part, next);
  }
}

/** Keeps the keyboard where it was, and text that was offered for copying. @param {Element} part @param {Element} next */
function swap(part, next) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const shared = part.querySelector("#share");
  if (shared) next.querySelector("#share")?.replaceWith(shared);
  part.replaceWith(next);
  const links = [...next.querySelectorAll("a")];
  const again = links.find((link) => link.getAttribute("href") === focused?.getAttribute("href"));
  if (focused instanceof HTMLElement) (again ?? focused).focus({ preventScroll: true });
}

const path = document.getElementById("board")?.dataset.socket;
if (path) {
  document.addEventListener("visibilitychange", refreshIfDue);
  connect(path, {
    onMessage: (message) => message.type === "changed" && changed(),
  });
}
