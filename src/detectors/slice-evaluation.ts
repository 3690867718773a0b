/** What only a model trained on slices needs: scores for single slices, and the null baseline of its function scores. */

import type { Context } from "../base/context.ts";
import { createRandom, draw } from "../base/random.ts";
import { type Entry, labelsOf, type PackedSlice, type Subset, subset } from "../datasets/corpus.ts";
import { type Parts, withLocatedFlaws } from "../datasets/parts.ts";
import { sliceTokens } from "../datasets/slices.ts";
import { type RocPoint, rocCurve } from "../stats/scores.ts";
import { fitBaselines } from "./baselines.ts";
import { type FullScores, judge, judgeBaselines, predictionsAt } from "./evaluation.ts";
import { labelledSlices, type Model, scoreSlices } from "./model.ts";

/** The highest of k uniform scores is distributed as U^(1/k): a function with more slices scores higher by chance. */
export function scoreMostSlices({ entries }: Subset, seed: number): Float32Array {
  const random = createRandom(seed, "most slices");
  return Float32Array.from(entries, ({ slices }) => random() ** (1 / (slices?.slices.length || 1)));
}

/** An entry for each chosen slice that has a label, fit for baselines and for judging. */
function asEntries(source: Subset, choose = (slices: PackedSlice[]): PackedSlice[] => slices): Subset {
  const entries = source.entries.flatMap(({ slices, sample, fingerprint }): Entry[] =>
    choose(slices?.slices ?? []).flatMap((slice) => {
      if (!slices || slice.label === null) return [];
      const tokens = sliceTokens(slices, slice);
      return { sample: { ...sample, label: slice.label }, tokens, renamed: tokens, fingerprint };
    }),
  );
  return { words: source.words, entries };
}

export interface SliceJudgement {
  scores: FullScores;
  baselines: Record<string, FullScores>;
  threshold: number;
  roc: RocPoint[];
}

/** The baselines learn from as many slices of a function as the detector meets in an epoch. */
const slicesPerFunction = 4;

/** Scores over the labelled slices of the test rows. */
export async function judgeSlices(
  model: Model,
  corpus: Subset,
  parts: Parts,
  options: { seed: number } & Context,
): Promise<SliceJudgement> {
  const random = createRandom(options.seed, "baseline slices");
  const some = (slices: PackedSlice[]): PackedSlice[] => draw(random, slices, slicesPerFunction);
  const [train, validation] = [parts.train, parts.validation].map((rows) =>
    asEntries(withLocatedFlaws(subset(corpus, rows)), some),
  );
  const functions = subset(corpus, parts.test);
  const slices = asEntries(functions);
  const { scores } = labelledSlices(functions, await scoreSlices(model, functions, options));
  const threshold = model.sliceThreshold ?? model.threshold;
  return {
    scores: judge(slices.entries, predictionsAt(scores, threshold)),
    baselines: judgeBaselines(fitBaselines({ train, validation }, options.seed), slices),
    threshold,
    roc: rocCurve(labelsOf(slices), scores),
  };
}
