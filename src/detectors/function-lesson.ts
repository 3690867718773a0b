import { labelsOf, type Subset } from "../datasets/corpus.ts";
import type { Labelled } from "../nn/network.ts";
import type { TrainingData } from "./detector.ts";

/** What `fitNetwork` takes, for a network that reads each entry as one example, the same in every epoch. */
export function functionLesson<Example>(
  data: TrainingData,
  examplesOf: (subset: Subset) => Example[],
): { train: () => Labelled<Example>; validation: Labelled<Example> } {
  const [train, validation] = [data.train, data.validation].map((subset) => ({
    examples: examplesOf(subset),
    labels: labelsOf(subset),
  }));
  return { train: () => train, validation };
}
