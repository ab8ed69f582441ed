// Text in the page's language. The `script` tag puts the translations on the page.

/** @typedef {Record<string, string | number>} Blanks */

/** @param {string} text @param {Blanks} [blanks] values for each `%(name)s` */
export function gettext(text, blanks = {}) {
  return fill(formsOf(text)?.[0] ?? text, blanks);
}

/** @param {string} one @param {string} many @param {number} count @param {Blanks} [blanks] */
export function ngettext(one, many, count, blanks = {}) {
  const [single, plural] = formsOf(one) ?? [one, many];
  const isOne = new Intl.PluralRules(document.documentElement.lang).select(count) === "one";
  return fill((isOne ? single : plural) ?? many, { count, ...blanks });
}

/** @type {Record<string, string[]>} */
const translations = {};

/** A fragment that came after the page may have brought more words. @param {string} text */
function formsOf(text) {
  for (const block of document.querySelectorAll("[id^='words:']")) {
    Object.assign(translations, JSON.parse(block.textContent ?? ""));
    block.remove();
  }
  return translations[text];
}

/** @param {string} text @param {Blanks} blanks */
function fill(text, blanks) {
  return text.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? String(blanks[name]) : "%"));
}
