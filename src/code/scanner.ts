/** Finds where one token ends. Directives and layout are the lexer's concern. */

import { groupBy } from "../base/collections.ts";
import { keywords, wordList } from "./keywords.ts";
import type { Token } from "./syntax.ts";

/** How a dataset has mangled a text's layout. Each is asked only where it would change a token. */
export interface Layout {
  /** ReVeal's: a space between all tokens, and a line break after each `;`, `{` and `}`, even in a literal. */
  spacedOut(): boolean;
  /** Devign's: each line break comes twice, even after a backslash. */
  doubled(): boolean;
}

const LF = 10;
const CR = 13;
const BACKSLASH = 92;

/** By first character, the longest first. Their tokens, like those of keywords, share one string. */
const operators = groupBy(
  wordList("... <<= >>= -> ++ -- << >> && || :: ## -= += *= /= %= &= |= ^= <= >= == !="),
  (operator) => operator.charCodeAt(0),
);
const keywordTexts = new Map([...keywords].map((keyword) => [keyword, keyword]));

const number = /\.?\d(?:[eEpP][-+]|'(?=[\da-fA-F])|[\w.])*/y;
const splice = /\\[ \t]*(?:\r\n?|\n)/y;
const doubledSplice = /\\[ \t]*(?:\r\n?|\n){1,2}/y;
const rawOpening = /"[^\s()\\"]{0,16}\(/y;
const literalPrefix = /^(?:u8|[uUL])?R?$/;

/** The end of the match of a sticky pattern at `at`, or `at` itself. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** −1 past the end. One read out of bounds would slow `charCodeAt` for the rest of the run. */
export function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : -1;
}

export function isLineBreak(code: number): boolean {
  return code === LF || code === CR;
}

export function isSpace(code: number): boolean {
  return code <= 32 || (code >= 127 && (code <= 160 || /\s/.test(String.fromCharCode(code))));
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

export function isWordStart(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || code === 95 || code === 36 || (code > 160 && !isSpace(code));
}

function isWordPart(code: number): boolean {
  return isWordStart(code) || isDigit(code);
}

/** The end of the backslash and line break at `at`, or `at` if there is none. */
export function spliceEnd(text: string, at: number, layout: Layout): number {
  const end = matchEnd(splice, text, at);
  return end > at && isLineBreak(codeAt(text, end)) && layout.doubled() ? matchEnd(doubledSplice, text, at) : end;
}

export function withoutSplices(text: string): string {
  return text.replace(/\\[ \t]*[\r\n]+/g, "");
}

/** The token at `start`, which is neither a space nor a splice. */
export function scanToken(text: string, start: number, line: number, layout: Layout): Token {
  const code = text.charCodeAt(start);
  if (isWordStart(code)) return scanWord(text, start, line, layout);
  const next = codeAt(text, start + 1);
  let kind: Token["kind"] = "punctuation";
  let end = start + 1;
  if (isDigit(code) || (code === 46 && isDigit(next))) {
    kind = "number";
    end = matchEnd(number, text, start);
  } else if (code === 34 || code === 39) {
    kind = code === 34 ? "string" : "character";
    end = quotedEnd(text, start, layout);
  } else if (code === 47 && (next === 42 || next === 47)) {
    kind = "comment";
    end = next === 42 ? endAfter("*/", text, start + 2) : lineCommentEnd(text, start, layout);
  } else if (next === code || next === 61 || next === 62) {
    for (const operator of operators.get(code) ?? []) {
      if (text.startsWith(operator, start)) return { kind, text: operator, start, end: start + operator.length, line };
    }
  }
  return { kind, text: text.slice(start, end), start, end, line };
}

function scanWord(text: string, start: number, line: number, layout: Layout): Token {
  let end = start;
  let spliced = false;
  for (;;) {
    while (isWordPart(codeAt(text, end))) end++;
    if (codeAt(text, end) !== BACKSLASH) break;
    const resumed = spliceEnd(text, end, layout);
    if (!isWordPart(codeAt(text, resumed))) break;
    end = resumed;
    spliced = true;
  }
  const word = spliced ? withoutSplices(text.slice(start, end)) : text.slice(start, end);
  const quote = codeAt(text, end);
  if ((quote === 34 || quote === 39) && literalPrefix.test(word)) {
    const opened = word.endsWith("R") ? matchEnd(rawOpening, text, end) : end;
    end = opened > end ? endAfter(`)${text.slice(end + 1, opened - 1)}"`, text, opened) : quotedEnd(text, end, layout);
    return { kind: quote === 34 ? "string" : "character", text: text.slice(start, end), start, end, line };
  }
  const keyword = keywordTexts.get(word);
  return { kind: keyword ? "keyword" : "identifier", text: keyword ?? word, start, end, line };
}

function endAfter(closing: string, text: string, from: number): number {
  const at = text.indexOf(closing, from);
  return at < 0 ? text.length : at + closing.length;
}

/** An unterminated literal ends with its line. */
function quotedEnd(text: string, start: number, layout: Layout): number {
  const quote = text.charCodeAt(start);
  let at = start + 1;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === quote) return at + 1;
    if (code === BACKSLASH) at = Math.max(at + 2, spliceEnd(text, at, layout));
    else if (isLineBreak(code) && !(";{}".includes(text[at - 1]) && layout.spacedOut())) return at;
    else at++;
  }
  return text.length;
}

function lineCommentEnd(text: string, start: number, layout: Layout): number {
  let at = start;
  while (at < text.length && !isLineBreak(text.charCodeAt(at))) {
    at = text.charCodeAt(at) === BACKSLASH ? Math.max(at + 1, spliceEnd(text, at, layout)) : at + 1;
  }
  return at;
}
