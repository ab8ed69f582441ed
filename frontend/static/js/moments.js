// Writes dates and times in the viewer's time zone. The `moment` filter marks them.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMS = {
  full: { dateStyle: "medium", timeStyle: "short" },
  date: { dateStyle: "medium" },
  day: { day: "numeric", month: "short" },
  month: { month: "long", year: "numeric" },
  time: { timeStyle: "short" },
};

const { lang } = document.documentElement;
/** The page's language, in the way of the viewer's country if the browser names one. */
const locale = navigator.languages.find((wanted) => wanted.startsWith(lang)) ?? lang;

/** Call it on markup that arrives after the page. @param {ParentNode} root */
export function showMoments(root) {
  for (const element of root.querySelectorAll("[data-moment]")) {
    const moment = new Date(element.getAttribute("data-moment") ?? "");
    const form = FORMS[element.getAttribute("data-form") ?? "full"];
    element.textContent = moment.toLocaleString(locale, form);
  }
}

showMoments(document);
