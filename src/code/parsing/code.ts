/** The tokens that the parser is shown, with their brackets paired, and the record of what it did to them. */

import { statementKeywords, tagKeywords } from "../keywords.ts";
import type { ParsedFunction, SyntaxNode, Token } from "../syntax.ts";
import type { Dialect, Grammars } from "./grammars.ts";
import { limits, refuse } from "./limits.ts";

/** A position is an index into `tokens`. A range of positions runs from `from` up to, but not including, `to`. */
export interface Code {
  tokens: Token[];
  /** The tokens' texts. */
  words: string[];
  /** For each position, the token's index in the file. */
  origin: number[];
  /** For a bracket, the position of its partner; otherwise, or if it has none, −1. */
  partner: Int32Array;
  /** As in ParsedFile, by index in the file. */
  hidden: Uint8Array;
  dialect: Dialect;
  grammars: Grammars;
  functions: ParsedFunction[];
  /** See `variablesOf`. */
  variables: Map<string, number> | undefined;
  /** The position of the last `}` that closes nothing, or −1. */
  lastStrayBrace: number;
  /** How many rewrites were needed, and how many stretches of text were missing or given up, so far. */
  repairs: number;
  losses: number;
  nesting: number;
  effortLeft: number;
}

export function codeOf(fileTokens: Token[], hidden: Uint8Array, grammars: Grammars): Code {
  let count = 0;
  for (let i = 0; i < hidden.length; i++) count += 1 - hidden[i];
  const tokens = new Array<Token>(count);
  const words = new Array<string>(count);
  const origin = new Array<number>(count);
  for (let i = 0, at = 0; at < count; i++) {
    if (hidden[i]) continue;
    tokens[at] = fileTokens[i];
    words[at] = fileTokens[i].text;
    origin[at++] = i;
  }
  const { partner, lastStrayBrace } = pairBrackets(words);
  return {
    tokens,
    words,
    origin,
    partner,
    lastStrayBrace,
    hidden,
    dialect: "c",
    grammars,
    functions: [],
    variables: undefined,
    repairs: 0,
    losses: 0,
    nesting: 0,
    effortLeft: limits.effort * (tokens.length + 1000),
  };
}

/** Braces outrank the other brackets: a `}` abandons those left open in its block, and none closes across a `{`. */
function pairBrackets(words: string[]): Pick<Code, "partner" | "lastStrayBrace"> {
  const partner = new Int32Array(words.length).fill(-1);
  const open: number[] = [];
  let lastStrayBrace = -1;
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (word.length > 1) continue;
    if (isOpening(word)) open.push(at);
    if (!isClosing(word)) continue;
    if (word === "}") while (open.length > 0 && words[open[open.length - 1]] !== "{") open.pop();
    if (open.length === 0) {
      if (word === "}") lastStrayBrace = at;
    } else if (words[open[open.length - 1]] === (word === ")" ? "(" : word === "]" ? "[" : "{")) {
      partner[at] = open.pop() as number;
      partner[partner[at]] = at;
    }
  }
  return { partner, lastStrayBrace };
}

function isOpening(word: string): boolean {
  return word === "(" || word === "{" || word === "[";
}

export function isClosing(word: string): boolean {
  return word === ")" || word === "}" || word === "]";
}

/** The position after a token, or after the whole group if it opens one. */
export function skip(code: Code, at: number): number {
  if (--code.effortLeft < 0) refuse(limits.effort, "steps of parsing for each token");
  return Math.max(at, code.partner[at]) + 1;
}

/** The first position of a word outside any group, or `to`. */
export function find(code: Code, word: string, from: number, to: number): number {
  let at = from;
  while (at < to && code.words[at] !== word) at = skip(code, at);
  return Math.min(at, to);
}

/** Whether a group with this bracket opens at a position, and closes. */
export function opens(code: Code, at: number, bracket: string): boolean {
  return code.words[at] === bracket && code.partner[at] > at;
}

export function isName(code: Code, at: number): boolean {
  return code.tokens[at]?.kind === "identifier";
}

/** A name or a keyword that may be part of a declaration. */
export function isWord(code: Code, at: number): boolean {
  return isName(code, at) || (code.tokens[at]?.kind === "keyword" && !statementKeywords.has(code.words[at]));
}

/** The position after a name and its arguments, if it has any. */
export function macroEnd(code: Code, at: number): number {
  return opens(code, at + 1, "(") ? code.partner[at + 1] + 1 : at + 1;
}

/** The names that are declared or used as variables, and the first position where each is. */
export function variablesOf(code: Code): Map<string, number> {
  if (code.variables) return code.variables;
  const { words } = code;
  code.variables = new Map();
  for (let at = words.length - 2; at >= 0; at--) {
    if (!isName(code, at) || tagKeywords.has(words[at - 1])) continue;
    const isDeclared = /^[,)]$/.test(words[at + 1]) && (isWord(code, at - 1) || words[at - 1] === "*");
    if (isDeclared || /^(?:[=;[.]|->|\+\+|--)$/.test(words[at + 1])) code.variables.set(words[at], at);
  }
  return code.variables;
}

const longestTemplateArguments = 200;

/** If the `<` at a position could open template arguments, the position after them; otherwise −1. */
export function templateEnd(code: Code, open: number): number {
  let depth = 0;
  for (let at = open; at < Math.min(code.words.length, open + longestTemplateArguments); at = skip(code, at)) {
    const word = code.words[at];
    if (word === "<") depth++;
    else if (word === ">" || word === ">>") depth -= word.length;
    else if (isClosing(word) || /^(?:[;{?.]|->|\|\||[=!<>]=)$/.test(word)) return -1;
    else if (word === "&&" && !/^[>,]/.test(code.words[at + 1] ?? "")) return -1;
    if (depth <= 0) return at + 1;
  }
  return -1;
}

/** Shared by all leaves. */
const noChildren: SyntaxNode[] = [];

export function nodeOf(code: Code, type: string, from: number, to: number, children = noChildren): SyntaxNode {
  return { type, field: undefined, first: code.origin[from], last: code.origin[to - 1], children };
}

export function inField(field: string | undefined, node: SyntaxNode): SyntaxNode {
  node.field = field;
  return node;
}

/** Records that a range was left out of the tree as a macro's doing. */
export function hide(code: Code, from: number, to: number): void {
  for (let at = from; at < to; at++) code.hidden[code.origin[at]] = 1;
  if (from < to) code.repairs++;
}

/** Gives up on a range, and on any function found in it. */
export function unparsed(code: Code, from: number, to: number): SyntaxNode {
  const node = nodeOf(code, "unparsed_statement", from, to);
  for (let at = from; at < to; at++) code.hidden[code.origin[at]] = 0;
  while ((code.functions.at(-1)?.node.first ?? -1) >= node.first) code.functions.pop();
  code.losses++;
  return node;
}

/** Goes one level deeper. The caller steps `nesting` back. */
export function descend(code: Code): void {
  if (++code.nesting > limits.nesting) refuse(limits.nesting, "levels of nesting");
}
