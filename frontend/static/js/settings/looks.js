// Makes the page wear a setting as soon as it is chosen.

/** @param {HTMLInputElement} input */
export function wear({ dataset: { look }, type, checked, value }) {
  if (!look) return;
  if (type === "checkbox") document.documentElement.toggleAttribute(look, checked);
  else document.documentElement.setAttribute(look, value);
}
