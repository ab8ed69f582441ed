// Copies the link to a race or a challenge.

import { gettext } from "../words.js";
import { byId } from "./elements.js";

const link = /** @type {HTMLInputElement} */ (byId("link"));
const button = byId("copy");

link.onfocus = () => link.select();
button.onclick = () => {
  link.select();
  // The newer clipboard API is missing on plain HTTP, which is how friends on a LAN connect.
  if (document.execCommand("copy")) button.textContent = gettext("Copied");
};
