/** Three predictors that understand no code. A detector's score means something only beside theirs. */

import { z } from "zod";
import { formatFixed } from "../base/format.ts";
import { labelsOf, type Subset } from "../datasets/corpus.ts";
import { buildVocabulary, countWords } from "../representations/vocabulary.ts";
import { fitLogistic, predictLogistic } from "../stats/logistic.ts";
import { bestThreshold, rocAuc, type Scores } from "../stats/scores.ts";
import { inverseDocumentFrequencies, tfIdf } from "../stats/sparse.ts";

export const baselineNames = ["always-vulnerable", "length", "bag-of-tokens"] as const;
export type BaselineName = (typeof baselineNames)[number];

export const baselinesSchema = z.object({
  length: z.object({ direction: z.literal([1, -1]), threshold: z.number() }),
  bag: z
    .object({
      vocabulary: z.array(z.string()),
      idf: z.array(z.number()),
      weights: z.array(z.number()),
      bias: z.number(),
      threshold: z.number(),
    })
    .refine(({ vocabulary, idf, weights }) => idf.length === vocabulary.length && weights.length === idf.length),
});
export type Baselines = z.infer<typeof baselinesSchema>;

export interface BaselinePredictions {
  /** One per sample, in [0, 1]. */
  scores: Float32Array;
  threshold: number;
}

/** The length, in tokens, that scores 0.5. It sets the scale of the scores, not their order. */
const middleLength = 100;

function lengthScores(direction: 1 | -1, { entries }: Subset): Float32Array {
  return Float32Array.from(entries, ({ tokens }) => 1 / (1 + (middleLength / tokens.length) ** direction));
}

function bagScores(
  { vocabulary, idf, weights, bias }: Omit<Baselines["bag"], "threshold">,
  subset: Subset,
): Float32Array {
  return predictLogistic({ weights: Float64Array.from(weights), bias }, tfIdf(countWords(vocabulary, subset), idf));
}

/** Learns from `train`, and takes the thresholds from `validation`. The result is plain JSON data. */
export function fitBaselines({ train, validation }: { train: Subset; validation: Subset }, seed: number): Baselines {
  const labels = labelsOf(train);
  const direction = (rocAuc(labels, lengthScores(1, train)) ?? 0.5) >= 0.5 ? 1 : -1;
  const vocabulary = buildVocabulary([train]);
  const counts = countWords(vocabulary, train);
  const idf = Array.from(inverseDocumentFrequencies(counts));
  const { weights, bias } = fitLogistic(tfIdf(counts, idf), labels, { seed });
  const bag = { vocabulary, idf, weights: Array.from(weights), bias };
  const answers = labelsOf(validation);
  return {
    length: { direction, threshold: bestThreshold(answers, lengthScores(direction, validation)) },
    bag: { ...bag, threshold: bestThreshold(answers, bagScores(bag, validation)) },
  };
}

export function scoreBaselines({ length, bag }: Baselines, subset: Subset): Record<BaselineName, BaselinePredictions> {
  return {
    "always-vulnerable": { scores: new Float32Array(subset.entries.length).fill(1), threshold: 0.5 },
    length: { scores: lengthScores(length.direction, subset), threshold: length.threshold },
    "bag-of-tokens": { scores: bagScores(bag, subset), threshold: bag.threshold },
  };
}

export interface Flag {
  kind: "one-class" | "below-baseline";
  message: string;
}

/** From this AUC up, a model that predicts one class still ranks usefully. */
const usefulAuc = 0.6;

/** What is wrong with a model, given its scores and the baselines' on the same samples. */
export function flagModel({ flagged, auc }: Scores, baselines: Record<string, Scores>): Flag[] {
  if (auc === null) return [];
  const flags: Flag[] = [];
  if (flagged === 0 || flagged === 1) {
    const cause = auc >= usefulAuc ? "the threshold is at fault, not the ranking" : "the ranking is poor too";
    const message = `The model calls every sample ${flagged ? "vulnerable" : "safe"}. Its AUC is ${formatFixed(auc)}: ${cause}.`;
    flags.push({ kind: "one-class", message });
  }
  const unbeaten = Object.entries(baselines).filter(([, scores]) => scores.auc !== null && scores.auc >= auc);
  if (unbeaten.length > 0) {
    const names = unbeaten.map(([name, scores]) => `${name} (${formatFixed(scores.auc)})`).join(", ");
    flags.push({ kind: "below-baseline", message: `The model's AUC of ${formatFixed(auc)} does not beat: ${names}.` });
  }
  return flags;
}
