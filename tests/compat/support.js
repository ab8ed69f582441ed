// What the oldest browsers that we serve can do, by MDN's browser-compat-data.

import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Those of May 2023. */
const OLDEST = {
  safari: 16.5,
  safari_ios: 16.5,
  chrome: 113,
  chrome_android: 113,
  firefox: 113,
  firefox_android: 113,
};

/** Features that we use where they exist. The pages work without them, for the reason given. */
const OPTIONAL = {
  "api.Document.exitFullscreen": "offered only where `fullscreenEnabled`",
  "api.Element.contextmenu_event": "the others have no right click",
  "api.Element.requestFullscreen": "offered only where `fullscreenEnabled`",
  "api.Navigator.canShare": "otherwise the text is copied",
  "api.Navigator.share": "otherwise the text is copied",
  "api.Navigator.vibrate": "otherwise nothing buzzes",
  "api.Navigator.wakeLock": "otherwise the screen sleeps as usual",
  "api.WakeLock": "reached only through navigator.wakeLock",
  "api.WakeLockSentinel": "reached only through navigator.wakeLock",
  "css.properties.-webkit-tap-highlight-color": "the others draw no such highlight",
  "api.Window.beforeunload_event": "otherwise a tab closes without asking",
  "css.properties.cursor": "a touch screen has no pointer",
  "css.properties.font-family": "the next font in the list is used",
  "css.properties.forced-color-adjust": "the others force no colours",
  "css.selectors.-webkit-scrollbar": "the others show their scrollbar",
  "css.selectors.-webkit-progress": "one of a pair with -moz-progress-bar",
  "css.selectors.-moz-progress-bar": "one of a pair with -webkit-progress-value",
  "html.elements.link.rel.icon": "iOS takes apple-touch-icon",
  "html.elements.meta.name": "the others have no use for a viewport or a theme colour",
  "html.elements.link.rel.manifest": "otherwise the site cannot be installed",
  "html.elements.link.rel.modulepreload": "otherwise modules arrive a little later",
  "html.global_attributes.autocapitalize": "only a hint to a phone's keyboard",
};

/** The browsers that lack a feature such as "css.selectors.has". None, if MDN has no such entry. */
export function lacking(feature, prefixes = []) {
  const support = entry(feature)?.__compat?.support;
  if (!support || Object.keys(OPTIONAL).some((start) => feature.startsWith(start))) return [];
  const has = (version) => (statement) =>
    number(statement.version_added) <= version &&
    !(number(statement.version_removed) <= version) &&
    !statement.flags &&
    !statement.alternative_name &&
    (!statement.prefix || prefixes.includes(statement.prefix));
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![support[browser]].flat().some(has(version)))
    .map(([browser]) => browser);
}

export const entry = (feature) => feature.split(".").reduce((group, name) => group?.[name], mdn);

/** Versions look like "16.4" or "≤37". Anything else, such as false or "preview", gives NaN. */
const number = (version) => Number.parseFloat(String(version).replace("≤", ""));
