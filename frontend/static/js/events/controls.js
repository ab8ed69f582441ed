// The host's buttons. They post without leaving the page, which may fill a projector's screen.

import { gettext } from "../words.js";
import { notice, onEvent } from "./event.js";

const NOTICE_MS = 6000;

/** What the host was looking at, so that a second press or a second tab changes nothing more. */
let seen = { round: 0, rounds: 0 };

onEvent(({ round, rounds, playing }) => {
  seen = { round, rounds };
  document.getElementById("start")?.toggleAttribute("disabled", !playing);
});

for (const form of document.forms) {
  if (form.hasAttribute("data-control")) form.addEventListener("submit", post);
}

/** @this {HTMLFormElement} @param {SubmitEvent} submit */
async function post(submit) {
  if (submit.submitter?.hasAttribute("formmethod")) return;
  submit.preventDefault();
  this.closest("dialog")?.close();
  const body = new FormData(this);
  for (const [name, value] of Object.entries(seen)) body.set(name, String(value));
  const refusal = await fetch(this.action, { method: "POST", body, redirect: "manual" }).then(
    reasonIn,
    () => gettext("The server cannot be reached."),
  );
  if (!refusal) return;
  notice(refusal);
  setTimeout(notice, NOTICE_MS, "");
}

/** @param {Response} response */
async function reasonIn(response) {
  if (response.type === "opaqueredirect") return "";
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector("main p")?.textContent ?? response.statusText;
}
