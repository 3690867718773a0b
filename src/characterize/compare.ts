/** Compares datasets feature by feature, by ranks: a few huge functions move a mean, but not these. */

import type { Corpus } from "../datasets/corpus.ts";
import { cliffsDelta, type Effect } from "../stats/effect-size.ts";
import { type FeatureName, featureNames, featureValues } from "./features.ts";

/** `delta` is positive when the `first` dataset has the higher values. */
export interface FeatureComparison extends Effect {
  feature: FeatureName;
  first: string;
  second: string;
}

/** Every feature of every pair of datasets that have features. */
export function compareFeatures(corpora: readonly Pick<Corpus, "name" | "entries">[]): FeatureComparison[] {
  return featureNames.flatMap((feature) => {
    const samples = corpora.map(({ name, entries }) => ({ name, values: featureValues(entries, feature) }));
    return samples.flatMap((first, i) =>
      samples.slice(i + 1).flatMap((second) => {
        const effect = cliffsDelta(first.values, second.values);
        return effect ? { feature, first: first.name, second: second.name, ...effect } : [];
      }),
    );
  });
}
