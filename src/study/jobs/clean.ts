import { tally } from "../../base/collections.ts";
import { cleanRows } from "../../characterize/cleaning/decide.ts";
import type { Parts } from "../../datasets/parts.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

/**
 * `removed` counts what `clean` takes from the whole dataset. `parts` is cleaned without a look at its test rows:
 * a training row must not go because a test row contradicts it.
 */
export async function run(
  input: { corpus: StoredCorpus; parts: Ref<Parts> },
  { read }: JobContext,
): Promise<{ parts: Parts; removed: Record<string, number> }> {
  const corpus = await readCorpus(read, input.corpus);
  const { train, validation, test } = await read(input.parts);
  const kept = new Set(cleanRows(corpus, train.concat(validation)).kept);
  return {
    parts: { train: train.filter((row) => kept.has(row)), validation: validation.filter((row) => kept.has(row)), test },
    removed: Object.fromEntries(tally(cleanRows(corpus).removed.map(({ reason }) => reason))),
  };
}
