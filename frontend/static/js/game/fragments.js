// Parts of the page that come when they are needed: the content of a dialog, or a style sheet.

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

/** @param {string} name */
export function addStyles(name) {
  const href = String(new URL(`../../css/table/${name}.css`, import.meta.url));
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return loaded(document.head.appendChild(link));
}

/** @param {HTMLLinkElement} link */
const loaded = (link) =>
  new Promise((done) => {
    link.onload = link.onerror = done;
  });
