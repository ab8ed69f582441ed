import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { findings } from "./findings.js";

test("the front end uses nothing that the oldest browsers lack", () => {
  const found = findings(".");
  assert.ok(!found.length, ["Replace these, or see OPTIONAL in support.js:", ...found].join("\n"));
});

test("new features are found in styles, scripts and markup, and their old namesakes are not", (t) => {
  const root = mkdtempSync(join(tmpdir(), "spiderweb-compat-"));
  t.after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "frontend/static"), { recursive: true });
  copyFileSync("tsconfig.json", join(root, "tsconfig.json"));
  const files = {
    "a.css": `a { color: light-dark(red, blue); b { top: 0 } }
      a { user-select: none } b { -webkit-user-select: none; user-select: none }
      a:has(b) { top: 1lh } @supports selector(:has(*)) { a:has(b) { top: 0 } }`,
    "a.html": `<p {% if open %}popover{% endif %} hidden>`,
    "a.js": `[1].with(0, 2); ({ with() {} }).with(); document.body.ariaLabel = "";
      Object.assign(document.body, { role: "", id: "" });
      requestIdleCallback(() => document.querySelector("a:popover-open"));`,
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(root, "frontend/static", name), text);
  }

  const features = findings(root).map((line) => line.split(" ")[1]);

  assert.deepEqual(features.sort(), [
    "api.Element.ariaLabel",
    "api.Element.role",
    "api.Window.requestIdleCallback",
    "css.properties.user-select",
    "css.selectors.has",
    "css.selectors.nesting",
    "css.selectors.popover-open",
    "css.types.color.light-dark",
    "css.types.length.lh",
    "html.global_attributes.popover",
    "javascript.builtins.Array.with",
  ]);
});
