/** Single terms that all but settle the label. */

import type { Label } from "../datasets/sample.ts";
import type { Folds } from "./folds.ts";
import type { Terms } from "./terms.ts";

export interface TellTale {
  term: number;
  word: string;
  /** The class that it points to. */
  label: Label;
  /** The safe and the vulnerable samples that hold it. */
  holders: [safe: number, vulnerable: number];
}

/** A tell-tale is this many times as frequent in its class as in the other, and marks this share of its class. */
const leastRatio = 9;
const leastShare = 0.01;
/** However rare its class is, this many of its holders belong to it for each one that does not. */
const leastOdds = 4;
/** The chance of naming any term of one aspect when labels are random. */
const falseAlarmRate = 0.001;

/** Words by which SARD, Juliet and NVD state the label. */
const meanings = new Map<string, Label>([
  ["bad", 1],
  ["vuln", 1],
  ["flaw", 1],
  ["good", 0],
  ["patched", 0],
  ["fix", 0],
]);

/** The log-likelihood ratio of a 2 × 2 table against independence: Σ observed · ln(observed / expected). */
function logLikelihoodRatio(holders: number[], sizes: number[]): number {
  const rate = (holders[0] + holders[1]) / (sizes[0] + sizes[1]);
  const cell = (observed: number, expected: number): number =>
    observed > 0 ? observed * Math.log(observed / expected) : 0;
  return sizes.reduce((sum, n, i) => sum + cell(holders[i], n * rate) + cell(n - holders[i], n * (1 - rate)), 0);
}

/** For each term, its holders in each class, and the units among them. */
function countHolders({ words, documents }: Terms, { labels, units }: Folds): Uint32Array[] {
  const [safe, vulnerable, unitCounts] = [0, 1, 2].map(() => new Uint32Array(words.length));
  const lastUnit = new Int32Array(words.length).fill(-1);
  for (const row of Uint32Array.from(units.keys()).sort((a, b) => units[a] - units[b])) {
    const holders = labels[row] ? vulnerable : safe;
    for (const term of documents[row]) {
      holders[term]++;
      if (lastUnit[term] !== units[row]) unitCounts[term]++;
      lastUnit[term] = units[row];
    }
  }
  return [safe, vulnerable, unitCounts];
}

/**
 * The most telling first. A term's evidence is scaled from rows to units, since the functions of one commit share
 * their words and often their label, and must pass a bound that allows for the number of terms. A word that states
 * the label needs less, so that it is named even in a dataset too small for statistics.
 */
export function findTellTales(terms: Terms, folds: Folds): TellTale[] {
  const vulnerableCount = folds.labels.reduce((sum, label) => sum + label, 0);
  const sizes = [folds.labels.length - vulnerableCount, vulnerableCount];
  if (sizes.includes(0)) return [];
  const [safe, vulnerable, units] = countHolders(terms, folds);
  const bound = Math.log(terms.words.length / falseAlarmRate);
  const found = terms.words.flatMap((word, term) => {
    const holders: [number, number] = [safe[term], vulnerable[term]];
    const label: Label = holders[1] / sizes[1] > holders[0] / sizes[0] ? 1 : 0;
    const [share, otherShare] = [label, 1 - label].map((side) => holders[side] / sizes[side]);
    if (share < leastShare) return [];
    const evidence = logLikelihoodRatio(holders, sizes);
    const significant = (evidence * units[term]) / (holders[0] + holders[1]) > bound;
    const states = meanings.get(word.toLowerCase()) === label;
    const tells = states
      ? significant || (otherShare === 0 && share >= 0.5)
      : significant && share >= leastRatio * otherShare && holders[label] >= leastOdds * holders[1 - label];
    return tells ? [{ tellTale: { term, word, label, holders }, states, evidence }] : [];
  });
  return found
    .sort((a, b) => Number(b.states) - Number(a.states) || b.evidence - a.evidence)
    .map(({ tellTale }) => tellTale);
}
