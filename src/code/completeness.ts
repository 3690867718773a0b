/** Tells from tokens alone whether a sample is a whole function, after Croft et al.'s (2023) completeness. */

import { statementKeywords } from "./keywords.ts";
import { hideDirectives } from "./repair/directives.ts";
import type { Token } from "./syntax.ts";

/**
 * - cut-at-start: the text begins inside a function.
 * - cut-at-end: it stops inside one.
 * - unbalanced: it begins and ends as a function does, but its brackets do not pair up, so lines were lost or added.
 */
export type Completeness = "complete" | "empty" | "cut-at-start" | "cut-at-end" | "unbalanced";

const closers = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

/** For the tokens of a function or a file, not of a slice. Only one arm of each `#if` counts. */
export function completenessOf(tokens: Token[]): Completeness {
  const code = tokens.filter((token) => token.kind !== "comment");
  const hidden = hideDirectives(code);
  const words = code.filter((_, i) => !hidden[i]).map((token) => token.text);
  if (words.length === 0) return "empty";
  if (startsInside(words)) return "cut-at-start";
  const last = words.findLast((word) => word !== ";");
  if (isBalanced(words))
    return last === "}" || (words.includes("{") && endsDeclaration(words)) ? "complete" : "cut-at-end";
  return last === "}" ? "unbalanced" : "cut-at-end";
}

function endsDeclaration(words: string[]): boolean {
  return words.at(-1) === ";" || words.at(-1) === ")";
}

/** A missing return type does not count: Big-Vul drops it from functions that are otherwise whole. */
function startsInside(words: string[]): boolean {
  if (!/^(?:[\p{L}_$~*&[]|::)/u.test(words[0])) return true;
  let depth = 0;
  for (const word of words) {
    if (word === "{") break;
    if (word === "(") depth++;
    else if (word === ")") depth--;
    if (depth < 0 || word === "}" || (statementKeywords.has(word) && word !== "default")) return true;
  }
  return false;
}

function isBalanced(words: string[]): boolean {
  const expected: string[] = [];
  for (const word of words) {
    const closer = closers.get(word);
    if (closer) expected.push(closer);
    else if ((word === ")" || word === "]" || word === "}") && expected.pop() !== word) return false;
  }
  return expected.length === 0;
}
