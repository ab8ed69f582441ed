// Shows a theme and the four colours as soon as they are chosen.

const form = /** @type {HTMLFormElement} */ (document.getElementById("settings"));

form.addEventListener("change", () => {
  const chosen = new FormData(form);
  document.documentElement.dataset.theme = String(chosen.get("theme"));
  document.documentElement.toggleAttribute("data-four-colours", chosen.has("four_colours"));
});
