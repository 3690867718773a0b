/**
 * What a fix changed. The two versions are cut into clauses (statements, statement heads, braces, labels, directives)
 * and those are compared by their tokens, so indentation, line breaks, comments and give-away names change nothing.
 */

import { diffArrays } from "diff";
import { distinct } from "../../base/collections.ts";
import { createMask, detectorTokens, type Mask } from "../../code/normalise.ts";
import type { Token } from "../../code/syntax.ts";

type Clause = Token[];

export interface Changes {
  /** Lines of the earlier version that the fix removes or alters. */
  removed: number[];
  /** Lines of the later version that hold new clauses. */
  added: number[];
  /** Where the unchanged clauses on some lines of the later version stand in the earlier one. */
  linesBefore: (linesAfter: readonly number[]) => number[];
}

const heads = new Set(["if", "for", "while", "switch"]);
const endings = new Set(["else", "do"]);

/** Past this many edits the versions count as rewritten, which keeps the comparison from taking quadratic time. */
const maxEditLength = 1000;

function clausesOf(tokens: Token[]): Clause[] {
  const clauses: Clause[] = [];
  let clause: Clause = [];
  let depth = 0;
  const close = (): void => {
    if (clause.length > 0) clauses.push(clause);
    clause = [];
  };
  for (const token of tokens) {
    const { kind, text } = token;
    if (kind === "comment") continue;
    const standsAlone = kind === "directive" || text === "{" || text === "}";
    if (standsAlone) close();
    clause.push(token);
    if (text === "(") depth++;
    else if (text === ")") depth = Math.max(0, depth - 1);
    else if (text === "{" || text === "}") depth = 0;
    const endsHead = text === ")" && heads.has(clause[0].text);
    const endsLabel = text === ":" && (clause.length === 2 || clause[0].text === "case");
    if (standsAlone || (depth === 0 && (text === ";" || endsHead || endsLabel || endings.has(text)))) close();
  }
  close();
  return clauses;
}

/** For each earlier item, the index of the later item that it became, or −1 (Myers' shortest edit script). */
function align(before: string[], after: string[]): Int32Array {
  const matches = new Int32Array(before.length).fill(-1);
  const edits = diffArrays(before, after, { maxEditLength });
  if (!edits) {
    const places = new Map(after.map((item, j) => [item, j]));
    return matches.map((_, i) => places.get(before[i]) ?? -1);
  }
  let [i, j] = [0, 0];
  for (const { added, removed, count } of edits) {
    if (!added && !removed) for (let k = 0; k < count; k++) matches[i + k] = j + k;
    if (!added) i += count;
    if (!removed) j += count;
  }
  return matches;
}

function linesOf(tokens: Token[]): number[] {
  return distinct(tokens.map((token) => token.line));
}

/** Masks only the give-aways that one version alone holds, and all alike: numbers would shift where a fix adds a name. */
function maskForPair(before: Token[], after: Token[]): Mask {
  const earlier = new Set(before.map(({ text }) => text));
  const inBoth = new Set(after.map(({ text }) => text).filter((text) => earlier.has(text)));
  return (token) => (inBoth.has(token.text) ? token.text : createMask()(token));
}

function sharedWords(words: Set<string>, clause: string[]): number {
  return new Set(clause.filter((word) => words.has(word))).size;
}

/** Of a clause over several lines, those that differ from the most similar clause that the fix put in its place. */
function alteredLines(clause: Clause, replacements: Clause[], mask: Mask): number[] {
  const lines = linesOf(clause);
  if (lines.length === 1 || replacements.length === 0) return lines;
  const words = clause.map(mask);
  const vocabulary = new Set(words);
  const closest = replacements
    .map((other) => other.map(mask))
    .reduce((a, b) => (sharedWords(vocabulary, b) > sharedWords(vocabulary, a) ? b : a));
  const matches = align(words, closest);
  const precedesInsertion = (i: number): boolean => (matches[i + 1] ?? closest.length) > matches[i] + 1;
  return linesOf(clause.filter((_, i) => matches[i] < 0 || precedesInsertion(i) || (i === 0 && matches[0] > 0)));
}

/** No fix replaces one clause by more than this many that are worth comparing with it. */
const mostReplacements = 50;

export function changesOf(beforeTokens: Token[], afterTokens: Token[]): Changes {
  const [before, after] = [beforeTokens, afterTokens].map(clausesOf);
  const mask = maskForPair(beforeTokens, afterTokens);
  const [beforeKeys, afterKeys] = [before, after].map((clauses) =>
    clauses.map((clause) => detectorTokens(clause, mask).join(" ")),
  );
  const matches = align(beforeKeys, afterKeys);
  const survivors = new Set(matches);
  const removed: number[][] = [];
  let gap = 0;
  for (const [i, clause] of before.entries()) {
    if (matches[i] >= 0) gap = matches[i] + 1;
    else if (beforeKeys[i]) {
      let end = gap;
      while (end < Math.min(after.length, gap + mostReplacements) && !survivors.has(end)) end++;
      removed.push(alteredLines(clause, after.slice(gap, end), mask));
    }
  }
  return {
    removed: distinct(removed.flat()),
    added: linesOf(after.filter((_, j) => !survivors.has(j) && afterKeys[j]).flat()),
    linesBefore: (linesAfter) => {
      const wanted = new Set(linesAfter);
      return linesOf(before.filter((_, i) => after[matches[i]]?.some(({ line }) => wanted.has(line))).flat());
    },
  };
}
