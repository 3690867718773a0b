import { subset } from "../../datasets/corpus.ts";
import type { Parts } from "../../datasets/parts.ts";
import { type BaselinePredictions, type Baselines, scoreBaselines } from "../../detectors/baselines.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

interface Input {
  baselines: Ref<Baselines>;
  corpus: StoredCorpus;
  parts: Ref<Pick<Parts, "test">>;
}

export async function run(
  { baselines, corpus, parts }: Input,
  { read }: JobContext,
): Promise<{ scored: Record<string, BaselinePredictions> }> {
  const test = subset(await readCorpus(read, corpus), (await read(parts)).test);
  return { scored: scoreBaselines(await read(baselines), test) };
}
