/** Parses what a shape leaves out between brackets, once the grammar has said what kind of group it is. */

import { modifierKeywords, statementKeywords, tagKeywords, typeKeywords } from "../keywords.ts";
import type { SyntaxNode } from "../syntax.ts";
import { type Code, find, hide, isName, nodeOf, skip, templateEnd } from "./code.ts";
import { parseClassBody } from "./definitions.ts";
import { build, leafOf, match, parseExpression, parseFragment } from "./fragments.ts";
import { settings } from "./settings.ts";
import { parseBlock, parseStatements } from "./statements.ts";

type GroupParser = (code: Code, open: number) => SyntaxNode | undefined;

/** An item's node, null if it was hidden, or undefined if it does not parse. */
type ItemParser = (code: Code, from: number, to: number) => SyntaxNode | null | undefined;

export const groupParsers = new Map<string, GroupParser>([
  ["compound_statement", (code, open) => parseBlock(code, open, code.words.length)],
  ["field_declaration_list", (code, open) => parseClassBody(code, open)],
  ["argument_list", (code, open) => parseList(code, "argument_list", open, parseArgument)],
  ["parameter_list", (code, open) => parseParameters(code, open)],
  ["initializer_list", (code, open) => parseList(code, "initializer_list", open, parseInitialiser)],
  ["enumerator_list", (code, open) => parseList(code, "enumerator_list", open, parseEnumerator)],
]);

/** The ranges between a group's commas, but for empty ones. */
export function itemsOf(code: Code, open: number): [from: number, to: number][] {
  const items: [number, number][] = [];
  const close = code.partner[open];
  let from = open + 1;
  for (let at = from; at <= close; ) {
    const word = code.words[at];
    if (word === "," || at === close) {
      if (at > from) items.push([from, at]);
      from = at + 1;
    }
    at = word === "<" && code.dialect === "cpp" ? Math.max(at + 1, templateEnd(code, at)) : skip(code, at);
  }
  return items;
}

function parseList(code: Code, type: string, open: number, parseItem: ItemParser): SyntaxNode | undefined {
  const children: SyntaxNode[] = [];
  for (const [from, to] of itemsOf(code, open)) {
    const item = parseItem(code, from, to);
    if (item === undefined) return undefined;
    if (!item) continue;
    item.field = undefined;
    children.push(item);
  }
  return nodeOf(code, type, open, code.partner[open] + 1, children);
}

const likelyExpression = [settings.expression, settings.type];
const likelyType = [settings.type, settings.parameter, settings.expression];
const likelyCast = [settings.expression, settings.type, settings.parameter];

/** A macro's argument may also be a type, a declaration, statements or a scrap such as `<=`. */
function parseArgument(code: Code, from: number, to: number): SyntaxNode | null | undefined {
  const leaf = leafOf(code, from, to);
  if (leaf) return leaf;
  const { kind, text } = code.tokens[from];
  const isType = kind === "keyword" && (typeKeywords.has(text) || tagKeywords.has(text) || modifierKeywords.has(text));
  if (holdsStatements(code, from, to)) {
    code.repairs++;
    return nodeOf(code, "compound_statement", from, to, parseStatements(code, from, to, true));
  }
  const choices = isType ? (code.words[from + 1] === "(" ? likelyCast : likelyType) : likelyExpression;
  const found = match(code, from, to, choices) ?? match(code, from, to, likelyType);
  if (found) return build(code, found)?.[0];
  if (!isScrap(code, from, to)) return undefined;
  hide(code, from, to);
  return null;
}

function holdsStatements(code: Code, from: number, to: number): boolean {
  const text = code.words[from];
  if (code.tokens[from].kind === "keyword" && statementKeywords.has(text) && text !== "default") return true;
  const [start, end] = text === "{" ? [from + 1, to - 1] : [from, to];
  return find(code, ";", start, end) < end;
}

/** A few tokens that begin or end with an operator: `<=`, `[64]`, `%%mm0`, `.len`, `x +`. */
function isScrap(code: Code, from: number, to: number): boolean {
  let length = 0;
  for (let at = from; at < to; at = skip(code, at)) length++;
  return length <= 4 && !(isName(code, from) && isName(code, to - 1));
}

const parameterOnly = [settings.parameter];

export function parseParameters(code: Code, open: number): SyntaxNode | undefined {
  return parseList(code, "parameter_list", open, (_, from, to) => {
    const parameter = parseFragment(code, from, to, parameterOnly);
    if (parameter || to > from + 1) return parameter;
    // A macro's use can look like a prototype.
    hide(code, from, to);
    return null;
  });
}

const initialiserOnly = [settings.initialiser];

function parseInitialiser(code: Code, from: number, to: number): SyntaxNode | undefined {
  return leafOf(code, from, to) ?? parseFragment(code, from, to, initialiserOnly);
}

function parseEnumerator(code: Code, from: number, to: number): SyntaxNode | undefined {
  const found = match(code, from, to, [settings.enumerator]);
  return found ? build(code, found)?.[0] : parseExpression(code, from, to);
}
