import { subset } from "../../datasets/corpus.ts";
import type { Parts } from "../../datasets/parts.ts";
import { meanVectors, trainWord2vec } from "../../representations/word2vec.ts";
import { unitRows } from "../../stats/distances.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { type ArmName, conditions, type Factor, levels } from "../factors.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";
import { drawSubsets, measureFactors } from "../subsets.ts";

interface Input {
  corpus: StoredCorpus;
  parts: Ref<Parts>;
  size: number;
  seed: number;
}

export interface MeasuredParts extends Parts {
  /** Of the training rows. */
  measures: Record<Factor, number | null>;
}

export async function run(input: Input, context: JobContext): Promise<Record<ArmName, MeasuredParts>> {
  const corpus = await readCorpus(context.read, input.corpus);
  const parts = await context.read(input.parts);
  // These vectors choose training data, so they must not have seen test data, as those of the similarity table have.
  const word2vec = await trainWord2vec([subset(corpus, parts.train)], { seed: input.seed, ...context });
  const space = { corpus, units: unitRows(meanVectors(word2vec, corpus)) };
  const arms = conditions.flatMap((condition) => {
    const sides = drawSubsets(space, parts, condition, input);
    return levels.map((level) => [
      `${condition}-${level}`,
      { ...sides[level], measures: measureFactors(space, sides[level].train) },
    ]);
  });
  return Object.fromEntries(arms);
}
