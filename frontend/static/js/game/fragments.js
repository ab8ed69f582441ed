// Dialogs whose content the server words when they are opened.

/** Fills it from its `data-url`, and waits for the styles and scripts in that. */
export async function fill(/** @type {HTMLDialogElement} */ dialog) {
  const response = await fetch(dialog.dataset.url ?? "");
  if (!response.ok) throw new Error(`${response.url} was answered with ${response.status}.`);
  dialog.innerHTML = await response.text();
  // Scripts that arrive as HTML do not run by themselves.
  const scripts = [...dialog.querySelectorAll("script")].filter(({ src }) => src);
  await Promise.all([
    ...scripts.map(({ src }) => import(src)),
    ...[...dialog.querySelectorAll("link")].filter(({ rel }) => rel === "stylesheet").map(loaded),
  ]);
}

/** @param {HTMLLinkElement} link */
const loaded = (link) =>
  new Promise((done) => {
    link.onload = link.onerror = done;
  });
