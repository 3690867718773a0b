import { subset } from "../../datasets/corpus.ts";
import type { Parts } from "../../datasets/parts.ts";
import { type Model, scoreSamples } from "../../detectors/model.ts";
import { scoreMostSlices } from "../../detectors/slice-evaluation.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

interface Input {
  model: Ref<Model>;
  corpus: StoredCorpus;
  parts: Ref<Pick<Parts, "test">>;
  seed: number;
}

export interface Scored {
  rows: number[];
  scores: Float32Array;
  threshold: number;
  /** For a slice model: what each function would get if its slices' scores were random. */
  mostSlices?: Float32Array;
}

export async function run(input: Input, context: JobContext): Promise<{ scored: Scored }> {
  const model = await context.read(input.model);
  const { test: rows } = await context.read(input.parts);
  const test = subset(await readCorpus(context.read, input.corpus), rows);
  const scores = await scoreSamples(model, test, context);
  const mostSlices = input.corpus.slices && scoreMostSlices(test, input.seed);
  return { scored: { rows, scores, threshold: model.threshold, mostSlices } };
}
