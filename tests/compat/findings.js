// Everything in a project's styles, scripts and templates that an old browser would trip over.

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { featuresOfMarkup } from "./markup.js";
import { featuresOfScripts } from "./scripts.js";
import { featuresOfStyles } from "./styles.js";
import { lacking } from "./support.js";

/** Lines such as "frontend/a.css:3: css.selectors.has is missing from firefox". */
export function findings(root) {
  const folder = resolve(root, "frontend");
  const files = readdirSync(folder, { recursive: true }).map((name) => resolve(folder, name));
  const read = (ending, featuresOf) =>
    files
      .filter((file) => file.endsWith(ending))
      .map((file) => [file, featuresOf(readFileSync(file, "utf8"))]);
  return [
    ...read(".css", featuresOfStyles),
    ...read(".html", featuresOfMarkup),
    ...featuresOfScripts(resolve(root, "tsconfig.json")),
  ].flatMap(([file, uses]) =>
    uses.flatMap(({ feature, prefixes, line }) => {
      const browsers = lacking(feature, prefixes).join(", ");
      return browsers
        ? `${relative(root, file)}:${line}: ${feature} is missing from ${browsers}`
        : [];
    }),
  );
}
