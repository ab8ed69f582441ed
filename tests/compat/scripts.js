// The built-ins and web APIs that a project's scripts use, under MDN's names.
//
// TypeScript tells whose member a name is, so `list.with()` is found and `game.with()` is not.

import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { featuresOfStyles } from "./styles.js";
import { entry } from "./support.js";

const TAKES_SELECTOR = /^(querySelector(All)?|closest|matches)$/;
const GROUPS = ["api", "javascript.builtins", "javascript.builtins.Intl"];

/** Gives `[file, uses]` for each script of a tsconfig.json. */
export function featuresOfScripts(config) {
  const api = new API();
  const project = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
  const scripts = project.program.getSourceFileNames().filter((name) => name.endsWith(".js"));
  const found = scripts.map((name) => [name, usesIn(project.program.getSourceFile(name), project)]);
  api.close();
  return found;
}

function usesIn(file, project) {
  const uses = [];
  const note = (node, features) => {
    const line = file.text.slice(0, node.end).split("\n").length;
    uses.push(...features.map((feature) => ({ feature, line })));
  };
  const names = [];
  (function visit(node) {
    if (node.kind === SyntaxKind.Identifier) names.push(node);
    if (node.kind === SyntaxKind.StringLiteral && node.parent.arguments?.[0] === node) {
      note(node, featuresOfArgument(node, project));
    }
    if (node.expression?.name?.text === "assign" && node.arguments?.[1]?.properties) {
      note(node, featuresOfAssign(node.arguments, project));
    }
    node.forEachChild(visit);
  })(file);
  project.checker.getSymbolAtLocation(names).forEach((symbol, index) => {
    if (symbol?.declarations.some(({ path }) => /\/lib\.[^/]*d\.ts$/.test(path))) {
      note(names[index], featuresOfName(names[index], symbol, project));
    }
  });
  return uses;
}

function featuresOfName(node, symbol, project) {
  const { parent, text } = node;
  const isMember = parent.kind === SyntaxKind.PropertyAccessExpression && parent.name === node;
  if (!isMember) return firstKnown([text, `Window.${text}`]);
  const declarer = symbol.getParent()?.name.replace(/^Readonly|Constructor$/, "");
  const owners = [declarer, ...typesOf(parent.expression, project)];
  return firstKnown(owners.flatMap((owner) => [`${owner}.${text}`, `${owner}.${text}_static`]));
}

/** `Object.assign(element, { role })` sets members too. */
function featuresOfAssign([target, { properties }], project) {
  const owners = typesOf(target, project);
  return properties.flatMap(({ name }) =>
    firstKnown(owners.map((owner) => `${owner}.${name?.text}`)),
  );
}

/** Selectors and the names of events hide in strings. */
function featuresOfArgument({ parent, text }, project) {
  const { name, expression: receiver, text: bare } = parent.expression;
  const called = name?.text ?? bare;
  if (TAKES_SELECTOR.test(called)) {
    return featuresOfStyles(text, "selectorList").map(({ feature }) => feature);
  }
  if (called !== "addEventListener") return [];
  const owners = receiver ? typesOf(receiver, project) : ["Window"];
  return firstKnown(owners.map((owner) => `${owner}.${text}_event`));
}

/** The names of a value's type and of all that it extends, since MDN knows no mixins. */
function typesOf(node, { checker }) {
  const lineage = (type) => [
    type.getSymbol()?.name,
    ...(
      (type.isUnionType() || type.isIntersectionType() ? type.getTypes() : null) ??
      (type.isClassOrInterface() ? type.getBaseTypes() : null) ??
      []
    ).flatMap(lineage),
  ];
  return lineage(checker.getTypeAtLocation(node));
}

const firstKnown = (names) =>
  names
    .flatMap((name) => GROUPS.map((group) => `${group}.${name}`))
    .filter(entry)
    .slice(0, 1);
