/** AUC with length held fixed: only vulnerable and safe samples of nearly equal length are compared. */

import { range } from "../base/collections.ts";
import { digest } from "../base/hash.ts";
import { createRandom, shuffled } from "../base/random.ts";
import type { Numbers, WeightedAuc } from "./ranking.ts";

/** Two lengths match if they differ by at most this share of the longer. */
const caliper = 0.1;
/** Pairs per sample of the larger class. More would cut the variance by about 6% at most. */
const pairsPerSample = 8;

/** Parallel arrays. A pair's weight is 1 / (the pairs that its two samples are in), as in van Elteren's test. */
interface Pairs {
  vulnerable: Uint32Array;
  safe: Uint32Array;
  weights: Float64Array;
}

/** Pairs each sample of the smaller class with its nearest of the other class, on both sides, within the caliper. */
function lengthMatchedPairs(labels: Numbers, lengths: Numbers): Pairs {
  // The shuffle mixes the classes within each run of equal lengths.
  const order = shuffled(createRandom(0, "length ties"), range(labels.length)).sort((a, b) => lengths[a] - lengths[b]);
  const rareLabel = 2 * order.filter((row) => labels[row] === 1).length <= order.length ? 1 : 0;
  const common = order.filter((row) => labels[row] !== rareLabel);
  const reach = Math.ceil((pairsPerSample * common.length) / (2 * (order.length - common.length)));
  const sides: [number[], number[]] = [[], []];
  const degrees = new Uint32Array(order.length);
  let position = 0;
  for (const row of order) {
    if (labels[row] !== rareLabel) {
      position++;
      continue;
    }
    for (const other of common.slice(Math.max(0, position - reach), position + reach)) {
      if (Math.abs(lengths[row] - lengths[other]) > caliper * Math.max(lengths[row], lengths[other])) continue;
      sides[rareLabel].push(row);
      sides[1 - rareLabel].push(other);
      degrees[row]++;
      degrees[other]++;
    }
  }
  const [safe, vulnerable] = sides.map((rows) => Uint32Array.from(rows));
  return {
    vulnerable,
    safe,
    weights: Float64Array.from(safe, (row, i) => 1 / (degrees[row] + degrees[vulnerable[i]])),
  };
}

/** A study judges hundreds of models on a few test sets, and the matching depends on the test set alone. */
const recentMatchings = new Map<string, Pairs[]>();
const matchingsKept = 16;

/** The pairs whose vulnerable sample is the shorter, those of equal length, and those where it is the longer. */
function matchingOf(labels: Numbers, lengths: Numbers): Pairs[] {
  const key = digest(Uint8Array.from(labels), new Uint8Array(Float64Array.from(lengths).buffer));
  const matching = recentMatchings.get(key) ?? byOrderOfLength(lengthMatchedPairs(labels, lengths), lengths);
  recentMatchings.delete(key);
  recentMatchings.set(key, matching);
  if (recentMatchings.size > matchingsKept) recentMatchings.delete([...recentMatchings.keys()][0]);
  return matching;
}

function byOrderOfLength({ vulnerable, safe, weights }: Pairs, lengths: Numbers): Pairs[] {
  return [-1, 0, 1].map((sign) => {
    const chosen = (_: number, i: number): boolean => Math.sign(lengths[vulnerable[i]] - lengths[safe[i]]) === sign;
    return { vulnerable: vulnerable.filter(chosen), safe: safe.filter(chosen), weights: weights.filter(chosen) };
  });
}

/**
 * Matches once; each call of the result takes linear time. Pairs whose vulnerable sample is the longer count as much
 * in all as those where it is the shorter, so length itself scores exactly 0.5. Null if no pair counts.
 */
export function prepareLengthMatchedAuc(labels: Numbers, scores: Numbers, lengths: Numbers): WeightedAuc {
  const tallies = matchingOf(labels, lengths).map((pairs) => prepareTally(pairs, scores));
  return (weights) => {
    const counts = weights ?? new Uint8Array(labels.length).fill(1);
    const [shorter, equal, longer] = tallies.map((tally) => tally(counts));
    const balanced = Math.min(shorter.total, longer.total);
    const unequalWins = balanced && balanced * (shorter.wins / shorter.total + longer.wins / longer.total);
    const total = equal.total + 2 * balanced;
    return total > 0 ? (equal.wins + unequalWins) / total : null;
  };
}

/** The weight of the pairs, and of those among them that the vulnerable sample wins, a tie counting half. */
function prepareTally(
  { vulnerable, safe, weights }: Pairs,
  scores: Numbers,
): (counts: Numbers) => { wins: number; total: number } {
  const outcomes = new Float32Array(safe.length);
  for (let i = 0; i < safe.length; i++) outcomes[i] = (1 + Math.sign(scores[vulnerable[i]] - scores[safe[i]])) / 2;
  return (counts) => {
    let wins = 0;
    let total = 0;
    for (let i = 0; i < weights.length; i++) {
      const weight = weights[i] * counts[vulnerable[i]] * counts[safe[i]];
      wins += weight * outcomes[i];
      total += weight;
    }
    return { wins, total };
  };
}

export function lengthMatchedAuc(labels: Numbers, scores: Numbers, lengths: Numbers): number | null {
  return prepareLengthMatchedAuc(labels, scores, lengths)();
}
