// Keeps the hidden fields of forms fresh.

// Someone who comes back to a page and presses its button again wants a new game, not the last one.
function renew() {
  for (const field of document.querySelectorAll("input[name=once]")) {
    field.setAttribute("value", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
}

const [visit] = performance.getEntriesByType("navigation");
if (visit instanceof PerformanceNavigationTiming && visit.type === "back_forward") renew();
addEventListener("pageshow", (event) => event.persisted && renew());

// Signing up or in, perhaps in another tab, changes the token that a form must carry.
addEventListener(
  "formdata",
  (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
    if (token && formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", token);
  },
  { capture: true },
);
