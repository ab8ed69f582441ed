// The "Share result" button. It listens on the document, since the button can arrive late.

import { gettext } from "../words.js";

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-share]");
  if (!(button instanceof HTMLElement)) return;
  const text = `${button.dataset.share}\n${location.origin}${button.dataset.url}`;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = gettext("Copied");
  } catch {
    // A page served over plain HTTP on a LAN has no clipboard.
    const box = Object.assign(document.createElement("textarea"), {
      id: "share",
      value: text,
      rows: 5,
    });
    box.readOnly = true;
    box.setAttribute("aria-label", gettext("Your result, to copy"));
    button.replaceWith(box);
    box.focus();
    box.select();
  }
});
