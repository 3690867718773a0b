import { fittingData, type Parts } from "../../datasets/parts.ts";
import { type Baselines, fitBaselines } from "../../detectors/baselines.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

interface Input {
  corpus: StoredCorpus;
  parts: Ref<Parts>;
  seed: number;
}

export async function run({ corpus, parts, seed }: Input, { read }: JobContext): Promise<{ baselines: Baselines }> {
  return { baselines: fitBaselines(fittingData(await readCorpus(read, corpus), await read(parts)), seed) };
}
