// Someone who comes back to a page and presses its button again wants a new game, not the last one.

function renew() {
  for (const field of document.querySelectorAll("input[name=once]")) {
    field.setAttribute("value", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
}

const [visit] = performance.getEntriesByType("navigation");
if (visit instanceof PerformanceNavigationTiming && visit.type === "back_forward") renew();
addEventListener("pageshow", (event) => event.persisted && renew());
