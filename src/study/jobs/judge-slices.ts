import type { Parts } from "../../datasets/parts.ts";
import type { Model } from "../../detectors/model.ts";
import { judgeSlices, type SliceJudgement } from "../../detectors/slice-evaluation.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

interface Input {
  model: Ref<Model>;
  corpus: StoredCorpus;
  parts: Ref<Parts>;
  seed: number;
}

export async function run(
  { model, corpus, parts, seed }: Input,
  context: JobContext,
): Promise<{ judgement: SliceJudgement }> {
  const { read } = context;
  return {
    judgement: await judgeSlices(await read(model), await readCorpus(read, corpus), await read(parts), {
      seed,
      ...context,
    }),
  };
}
