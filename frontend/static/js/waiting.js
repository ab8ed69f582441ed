// Shows how far the solver is compiled, and sends the waiting form again when it is ready.

const POLL_MS = 400;
const form = /** @type {HTMLFormElement} */ (document.getElementById("waiting"));
const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
const { url = "", needs } = form.dataset;

async function look() {
  const { percent, ready } = await fetch(url)
    .then((response) => response.json())
    .catch(() => ({ percent: 0, ready: [] }));
  // Each worker answers for itself, so a lower figure is no step back.
  bar.value = Math.max(bar.value, percent);
  if (ready.includes(needs)) form.requestSubmit();
  else setTimeout(look, POLL_MS);
}

look();
