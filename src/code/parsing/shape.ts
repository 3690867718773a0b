/**
 * The shape of a fragment is what the grammar needs of it: every name is `a`, every number `0`, and what is inside
 * brackets is left out, to be parsed as fragments of its own. `n = read(fd, p, 4);` has the shape `a = a ( ) ;`.
 */

import { modifierKeywords, tagKeywords, typeKeywords, wordList, wordSet } from "../keywords.ts";
import { type Code, isClosing, isName, isWord, skip, templateEnd, variablesOf } from "./code.ts";

import { limits, refuse } from "./limits.ts";

export interface Shape {
  words: string[];
  /** Where each word's tokens start. They run up to the next word's. */
  starts: number[];
}

/** The word for an expression that was left out. */
export const hole = "1";

/** Each word stands for others that parse as it does. */
const spellings = new Map(
  Object.entries({
    "+=": "-= *= /= %= &= |= ^= <<= >>=",
    "==": "!=",
    "<=": ">=",
    "/": "%",
    "+": "-",
    "++": "--",
    NULL: "NULL",
    true: "TRUE",
    false: "FALSE",
    int: `char float double bool _Bool wchar_t __int64 __int128 size_t ssize_t ptrdiff_t intptr_t uintptr_t int8_t int16_t
      int32_t int64_t uint8_t uint16_t uint32_t uint64_t`,
    signed: "unsigned __signed__",
    long: "_Complex",
    const: "__const __const__ restrict __restrict __restrict__ _Noreturn",
    volatile: "__volatile __volatile__",
    static: "_Thread_local __thread",
    inline: "__inline __inline__ __forceinline",
    asm: "__asm __asm__",
    sizeof: "alignof _Alignof __alignof __alignof__",
    a: "static_assert _Static_assert",
  }).flatMap(([spelling, words]) => wordList(words).map((word) => [word, spelling])),
);

/** The C++ grammar misreads `T *p(x);` and `T &r(x);`, so it is shown `T *p = (x);`. */
const declaresPointer = /^(?!return|throw|delete)[\w :<>,]+ [*&] a \($/;

/** With `inBlock`, `T x(y)` declares a variable; elsewhere it declares a function. */
export function shapeOf(code: Code, from: number, to: number, inBlock: boolean): Shape {
  const words: string[] = [];
  const starts: number[] = [];
  for (let at = from; at < to; at++) {
    const word = spell(code, at);
    if (word === '""' && words.at(-1) === word && at + 1 < to && code.tokens[at + 1].kind === "string") continue;
    if (words.push(word) > limits.statement) refuse(limits.statement, "tokens in one statement");
    starts.push(at);
    const close = code.partner[at];
    const content = close > at + 1 && close < to ? contentOf(code, at, from, inBlock) : undefined;
    if (content === undefined) continue;
    const assigns = content === "0" && code.words[close + 1] === ";" && declaresPointer.test(words.join(" "));
    if (assigns) {
      words.splice(-1, 0, "=");
      starts.push(at);
    }
    if (content) {
      words.push(assigns ? hole : content);
      starts.push(at + 1);
    }
    at = close - 1;
  }
  return { words, starts };
}

export function spell(code: Code, at: number): string {
  const { kind, text } = code.tokens[at];
  switch (kind) {
    case "identifier":
      return spellings.get(text) ?? spellName(code, at);
    case "number":
      return "0";
    case "string":
      return '""';
    case "character":
      return "'a'";
    default:
      // The grammar lacks `->*`. As `/ *` it still reads both operands.
      if (text === "->" && code.words[at + 1] === "*") return "/";
      // A `<` that opens no template arguments must not be taken for one that does.
      if (text === "<" && (!isWord(code, at - 1) || templateEnd(code, at) < 0)) return "<=";
      return spellings.get(text) ?? text;
  }
}

function spellName(code: Code, at: number): string {
  const { words } = code;
  // `(off_t) -1` is a cast.
  if (words[at + 1] === ")" && words[at - 1] === "(" && words[at].endsWith("_t") && !isName(code, at - 2)) return "int";
  // `T (*f)(int);` is a declaration.
  if (
    words[at + 1] === "(" &&
    words[at + 2] === "*" &&
    words[at + 4] === ")" &&
    /^[;{}][([]$/.test(words[at - 1] + words[at + 5])
  )
    return "int";
  return contextualWords.has(words[at]) && isReserved(code, at) ? (operatorWords.get(words[at]) ?? words[at]) : "a";
}

const operatorWords = new Map(Object.entries({ and: "&&", or: "||", not: "!" }));
const contextualWords = wordSet("and or not override final offsetof");

function isReserved(code: Code, at: number): boolean {
  const { words, tokens } = code;
  switch (words[at]) {
    case "offsetof":
      return words[code.partner[at + 1] - 2] === "," && words[code.partner[at + 1] - 3] !== ")";
    case "not":
      return isName(code, at + 1);
    case "and":
    case "or":
      return (
        (tokens[at - 1]?.kind === "punctuation" ? isClosing(words[at - 1]) : tokens[at - 1]?.kind !== "keyword") &&
        /^[\w(!'"]/.test(words[at + 1] ?? "")
      );
    default:
      return code.dialect === "cpp";
  }
}

/** The word that stands for a group's content, "" for none, or undefined if the content stays in the shape. */
function contentOf(code: Code, open: number, from: number, inBlock: boolean): string | undefined {
  const { words, partner } = code;
  if (words[open] === "{") return "";
  if (words[open] === "(" && open > from && isName(code, open - 1)) {
    if (isPointerDeclarator(code, open) || (words[open - 1] === "offsetof" && isReserved(code, open - 1)))
      return undefined;
    const declares = open - 2 >= from && (isWord(code, open - 2) || /^[*&>]$/.test(words[open - 2]));
    return declares && !(holdsParameters(code, open) ?? !inBlock) ? "0" : "";
  }
  if (partner[open] === open + 2) return isVariableInParentheses(code, open) ? hole : undefined;
  if (words[open] === "[") {
    const isSubscript = open > from && (isName(code, open - 1) || words[open - 1] === "]" || words[open - 1] === ")");
    return isSubscript && code.tokens[open + 1].kind !== "keyword" ? hole : undefined;
  }
  return words[open - 1] !== "for" && isPlainExpression(code, open) ? hole : undefined;
}

/** `(n) - 1` is no cast if `n` is a variable. */
function isVariableInParentheses(code: Code, open: number): boolean {
  const { words } = code;
  if (words[open] !== "(" || !isName(code, open + 1) || !/^[-+*&(]$/.test(words[open + 3] ?? "")) return false;
  if (code.tokens[open - 1]?.kind !== "punctuation" && words[open - 1] !== "return") return false;
  return variablesOf(code).has(words[open + 1]);
}

/** The first group of `T (*f)(int)`, `T (*rows)[4]` or `T (*p)`. */
function isPointerDeclarator({ words, partner }: Code, open: number): boolean {
  const next = words[partner[open] + 1];
  return words[open + 1] === "*" && (next === "(" || next === "[" || partner[open] === open + 3);
}

/** Whether a group is a list of parameters rather than arguments; undefined where it could be either. */
export function holdsParameters(code: Code, open: number): boolean | undefined {
  const { words, tokens } = code;
  const close = code.partner[open];
  if (close === open + 1) return true;
  for (let at = open + 1; at < close; at = skip(code, at)) {
    const { kind, text } = tokens[at];
    if (kind === "keyword") return typeKeywords.has(text) || tagKeywords.has(text) || modifierKeywords.has(text);
    if (kind === "number" || kind === "string" || kind === "character" || text === "." || text === "->") return false;
    if (text === "<") at = Math.max(at, templateEnd(code, at) - 1);
    if (kind === "identifier" && isWord(code, at + 1)) return true;
    if ((text === "*" || text === "&") && /^[,)]$/.test(words[at + 1])) return true;
  }
  return undefined;
}

const separators = wordSet(", ; : :: { = ...");
const declaratorOperators = wordSet("* & && ( [ < > >>");

/** Whether a group is surely one expression: no type, no declaration, no list and no statement. */
function isPlainExpression(code: Code, open: number): boolean {
  const { tokens, words } = code;
  const close = code.partner[open];
  // The grammar would take `(f(x)) & m` and `(t[i]) - 1` for casts.
  const isCall = words[open + 2] === "(" && words[open + 3] !== "*";
  let computes = isName(code, open + 1) && (isCall || words[open + 2] === "[") && words[close - 1] !== "*";
  if (words[close + 1] === "{" && code.tokens[open - 1]?.kind !== "keyword") computes = false;
  for (let at = open + 1; at < close; at = skip(code, at)) {
    const { kind, text } = tokens[at];
    if (kind === "keyword" && text !== "sizeof" && text !== "this") return false;
    if (kind !== "punctuation") continue;
    if (separators.has(text)) return false;
    if (!declaratorOperators.has(text)) computes = true;
  }
  return computes;
}
