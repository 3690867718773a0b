/** Splits a file, a namespace or a class into its definitions and declarations. */

import { statementKeywords, tagKeywords } from "../keywords.ts";
import { isLoopName, isUpperCase } from "../repair/macro-names.ts";
import type { SyntaxNode } from "../syntax.ts";
import {
  type Code,
  descend,
  hide,
  inField,
  isClosing,
  isName,
  isWord,
  macroEnd,
  nodeOf,
  opens,
  skip,
  templateEnd,
  unparsed,
} from "./code.ts";
import { parseFragment } from "./fragments.ts";
import { parseFunction } from "./functions.ts";
import { itemsOf } from "./groups.ts";
import { findHead, type Head } from "./heads.ts";
import { macroStatement } from "./macro-statements.ts";
import { settings } from "./settings.ts";
import { holdsParameters } from "./shape.ts";

interface Scope {
  code: Code;
  at: number;
  to: number;
  /** The name of the class, "" if it has none, or undefined outside classes. */
  owner: string | undefined;
}

export function parseDefinitions(code: Code, from: number, to: number, owner?: string): SyntaxNode[] {
  const scope = { code, at: from, to, owner };
  const nodes: SyntaxNode[] = [];
  descend(code);
  while (scope.at < to) {
    const node = parseDefinition(scope);
    if (node) nodes.push(node);
  }
  code.nesting--;
  return nodes;
}

export function parseClassBody(code: Code, open: number): SyntaxNode {
  const { words } = code;
  let name = open;
  for (let at = open - 1; at >= 0 && !/^[;{}]$/.test(words[at]); at--) {
    if (words[at] === ":" || words[at] === "<" || words[at] === "final") name = at;
    if (tagKeywords.has(words[at])) break;
  }
  const close = code.partner[open];
  const members = parseDefinitions(code, open + 1, close, isName(code, name - 1) ? words[name - 1] : "");
  return nodeOf(code, "field_declaration_list", open, close + 1, members);
}

function parseDefinition(scope: Scope): SyntaxNode | undefined {
  const { code, at: from, to } = scope;
  const { words } = code;
  const word = words[from];
  if (word === ";" || word === "}") {
    // A sample may open with the last brace of what came before it.
    if (word === "}") hide(code, from, from + 1);
    scope.at++;
    return undefined;
  }
  const colon = /^(?:public|protected|private)$/.test(word) && isName(code, from + 1) ? from + 2 : from + 1;
  if (scope.owner !== undefined && isWord(code, from) && words[colon] === ":" && !/^\d/.test(words[colon + 1])) {
    scope.at = colon + 1;
    return nodeOf(code, "access_specifier", from, from + 1);
  }
  if (isLoneMacro(scope)) {
    scope.at = macroEnd(code, from);
    return macroStatement(code, from, scope.at);
  }
  let end = from;
  let assigns = false;
  for (; end < to && words[end] !== ";" && !isClosing(words[end]); end = skip(code, end)) {
    if (words[end] === "template") end = Math.max(end, templateEnd(code, end + 1) - 1);
    assigns ||= words[end] === "=" && words[end - 1] !== "operator";
    // The text began inside a comment.
    if (words[end] === "/" && words[end - 1] === "*") return skipThrough(scope, end);
    if (words[end] !== "{") continue;
    const node = parseNamespace(scope, end) ?? (assigns ? undefined : parseIfFunction(scope, end));
    if (node) return node;
    // A class that is cut short still has its methods.
    if (code.partner[end] < 0) return skipThrough(scope, end);
  }
  return parseOldStyle(scope, end) ?? parseDeclaration(scope, Math.min(end + 1, to));
}

/** A macro with no semicolon that is no part of what follows it. */
function isLoneMacro({ code, at, to }: Scope): boolean {
  if (!isName(code, at)) return false;
  const { words } = code;
  const end = macroEnd(code, at);
  if (end >= to) return end > at + 1 || isUpperCase(words[at]);
  if (/^(?:namespace|using|template|typedef|public|protected|private)$/.test(words[end])) return !isName(code, end);
  if (end === at + 1 || !isWord(code, end) || words[end] === "const" || words[end + 1] === "{") return false;
  if (/^(?:static|extern)$/.test(words[end]) || words[end] === words[at]) return true;
  const isType = isName(code, end) && !isUpperCase(words[end]) && /^(?:[(;=,[]|::)$/.test(words[end + 1] ?? "");
  return (isUpperCase(words[at]) && !isType) || holdsParameters(code, at + 1) === false;
}

/** `namespace a {` or `extern "C" {`. */
function parseNamespace(scope: Scope, open: number): SyntaxNode | undefined {
  const { code, at: from, to } = scope;
  const isLinkage = code.words[open - 2] === "extern" && code.tokens[open - 1].kind === "string";
  const keyword = code.words[from] === "inline" ? from + 1 : from;
  if (!isLinkage && (code.words[keyword] !== "namespace" || isName(code, keyword))) return undefined;
  const close = code.partner[open];
  if (close < 0) code.losses++;
  scope.at = close < 0 ? to : close + 1;
  const body = nodeOf(
    code,
    "declaration_list",
    open,
    scope.at,
    parseDefinitions(code, open + 1, close < 0 ? to : close),
  );
  const children = [inField("body", body)];
  if (isName(code, open - 1)) children.unshift(inField("name", nodeOf(code, "namespace_identifier", open - 1, open)));
  return nodeOf(code, isLinkage ? "linkage_specification" : "namespace_definition", from, scope.at, children);
}

function skipThrough(scope: Scope, last: number): SyntaxNode {
  const from = scope.at;
  scope.at = last + 1;
  return unparsed(scope.code, from, scope.at);
}

function parseIfFunction(scope: Scope, open: number): SyntaxNode | undefined {
  const { code, at: from } = scope;
  const head = findHead(code, from, open);
  if (!head || !isBodyOf(code, head, open)) return undefined;
  const start = headStart(code, head);
  if (start > from) return skipThrough(scope, start - 1);
  const body = code.words[open - 1] === "try" ? open - 1 : open;
  scope.at = functionEnd(scope, open);
  return parseFunction(code, head, body, scope.at, scope.owner);
}

function isBodyOf(code: Code, { from, name, parameters }: Head, open: number): boolean {
  const { words } = code;
  if (name === from && isLoopName(words[name]) && !holdsParameters(code, parameters)) return false;
  for (let at = parameters; at < open; at = skip(code, at)) {
    if (statementKeywords.has(words[at]) || (tagKeywords.has(words[at]) && !isName(code, at))) return false;
    // Braces after a name initialise a member: `Ring() : head{0} {`.
    if (words[at] === ":" && (isName(code, open - 1) || words[open - 1] === ">")) return false;
  }
  return true;
}

/** The position after the last token that no head could hold. Samples often open with the tail of a macro. */
function headStart(code: Code, { from, name }: Head): number {
  const { words } = code;
  let start = from;
  for (let at = from; at < name; at = skip(code, at)) {
    if (words[at] === "<" && templateEnd(code, at) > 0) at = templateEnd(code, at) - 1;
    else if (statementKeywords.has(words[at])) start = macroEnd(code, at);
    else if (!isWord(code, at) && !/^(?:[*&~([]|&&|::|"C")$/.test(words[at])) start = skip(code, at);
  }
  return Math.min(start, name);
}

function functionEnd(scope: Scope, open: number): number {
  const { code, to } = scope;
  const { words, partner } = code;
  if (partner[open] < 0) return nextFunction(code, open + 1, to);
  let end = partner[open] + 1;
  while (words[end] === "catch" && opens(code, macroEnd(code, end), "{")) end = skip(code, macroEnd(code, end));
  // A `}` that closes nothing before the next function means that this one has lost a `{`.
  const next = to === words.length && end <= code.lastStrayBrace ? nextFunction(code, end, to) : end;
  for (let at = end; at < next; at = skip(code, at)) if (words[at] === "}") end = at + 1;
  return end;
}

/** The start of the next `type name(…) {` or `MACRO(…) {`, or `to`. */
function nextFunction(code: Code, from: number, to: number): number {
  const { words, partner } = code;
  let start = from;
  for (let at = from; at < to; at = skip(code, at)) {
    if (words[at] === "{" && words[at - 1] === ")") {
      const name = partner[at - 1] - 1;
      const isTyped = name > start && (isWord(code, name - 1) || /^(?:[*&]|::)$/.test(words[name - 1]));
      const isMacroHead = name === start && isUpperCase(words[name]) && !isLoopName(words[name]);
      if ((isTyped || isMacroHead) && isName(code, name) && isWord(code, start)) return start;
    }
    if (words[at] === ";" || words[at] === "{" || words[at] === "}") start = skip(code, at);
  }
  return to;
}

/** A K&R head has a declaration for at most each of its parameters, and then its body. */
function parseOldStyle(scope: Scope, semicolon: number): SyntaxNode | undefined {
  const { code, at: from, to } = scope;
  let open = from;
  while (open < semicolon && !(opens(code, open, "(") && isWord(code, code.partner[open] + 1))) open = skip(code, open);
  if (open >= semicolon || open === from || !isName(code, open - 1)) return undefined;
  const names = itemsOf(code, open);
  if (!names.every(([start, end]) => end === start + 1)) return undefined;
  let at = semicolon;
  for (let left = names.length; at < to && left > 0 && code.words[at] !== "{"; at = skip(code, at)) {
    if (code.words[at] === ";") left--;
  }
  if (at >= to || code.words[at] !== "{" || code.words[at - 1] !== ";") return undefined;
  const head: Head = { from, name: open - 1, parameters: open };
  scope.at = functionEnd(scope, at);
  return parseFunction(code, head, at, scope.at);
}

function parseDeclaration(scope: Scope, end: number): SyntaxNode {
  const { code, at: from } = scope;
  scope.at = end;
  const choices = scope.owner === undefined ? [settings.definition] : [settings.member, settings.statement];
  const isStatement = statementKeywords.has(code.words[from]);
  return (isStatement ? undefined : parseFragment(code, from, end, choices)) ?? unparsed(code, from, end);
}
