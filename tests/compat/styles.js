// The features that a style sheet uses, under MDN's names. What @supports guards is left out.

import { parse, walk } from "css-tree";
import { mdn } from "./support.js";

/** MDN files functions and units under their types, at several depths. */
const VALUES = new Map([...typesIn(mdn.css.types, "css.types")].reverse());

function* typesIn(group, path) {
  const names = Object.keys(group).filter((name) => name !== "__compat");
  for (const name of names) yield [name, `${path}.${name}`];
  for (const name of names) yield* typesIn(group[name], `${path}.${name}`);
}

/** @param {"stylesheet" | "selectorList"} context */
export function featuresOfStyles(text, context = "stylesheet") {
  const uses = [];
  const tree = parse(text, { context, positions: true, parseCustomProperty: true });
  walk(tree, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const prefixes = node.type === "Declaration" ? prefixesBeside(node, this.block) : [];
    for (const feature of featuresOf(node, this)) {
      uses.push({ feature, prefixes, line: node.loc?.start.line });
    }
  });
  return uses;
}

function* featuresOf(node, { rule, atrule, declaration, function: within }) {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Rule":
    case "Atrule":
      if (rule) yield "css.selectors.nesting";
      if (node.name) yield `css.at-rules.${node.name}`;
      break;
    case "Raw":
      // The parser leaves a nested rule unread when it does not begin with "&".
      if (rule && !declaration && node.value.includes("{")) yield "css.selectors.nesting";
      break;
    case "Feature":
    case "FeatureRange":
      yield `css.at-rules.${atrule.name}.${node.name ?? "range_syntax"}`;
      break;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      yield `css.selectors.${node.name}`;
      break;
    case "Declaration":
      yield `css.properties.${node.property}`;
      break;
    case "Identifier":
      if (declaration && !within) yield `${property}.${node.name}`;
      if (node.name === "from" && within) yield `${VALUES.get(within.name)}.relative_syntax`;
      break;
    case "Operator":
      if (declaration?.property === "content" && node.value === "/") yield `${property}.alt_text`;
      break;
    case "Function":
      yield VALUES.get(node.name) ?? `${property}.${node.name}`;
      break;
    case "Dimension":
      yield `css.types.length.${node.unit}`;
  }
}

/** ["-webkit-"], if the same block sets the property under that prefix too. */
function prefixesBeside({ property }, block) {
  const isSet = (prefix) => block?.children.some((other) => other.property === prefix + property);
  return ["-webkit-", "-moz-"].filter(isSet);
}
