// Text in the page's language. A page carries the translations that its scripts can need.

/** @typedef {Record<string, string | number>} Blanks */

const language = document.documentElement.lang;
/** @type {Record<string, string[]>} */
const translations = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/** @param {string} text @param {Blanks} [blanks] values for each `%(name)s` */
export function gettext(text, blanks = {}) {
  return fill(translations[text]?.[0] ?? text, blanks);
}

/** @param {string} one @param {string} many @param {number} count @param {Blanks} [blanks] */
export function ngettext(one, many, count, blanks = {}) {
  const forms = translations[one] ?? [one, many];
  const form = forms.at(new Intl.PluralRules(language).select(count) === "one" ? 0 : -1);
  return fill(form ?? many, { count, ...blanks });
}

/** @param {string} text @param {Blanks} blanks */
function fill(text, blanks) {
  return text.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? String(blanks[name]) : "%"));
}
