import { fittingData, type Parts } from "../../datasets/parts.ts";
import { type Model, type ModelOptions, trainModel } from "../../detectors/model.ts";
import type { DetectorName } from "../../detectors/names.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

interface Input {
  corpus: StoredCorpus;
  parts: Ref<Parts>;
  detector: DetectorName;
  options: ModelOptions;
}

export async function run({ corpus, parts, detector, options }: Input, context: JobContext): Promise<{ model: Model }> {
  const data = fittingData(await readCorpus(context.read, corpus), await context.read(parts));
  return { model: await trainModel(detector, data, { ...options, ...context }) };
}
