import { InputError } from "../../base/errors.ts";
import { type CorpusPart, encodeCorpus } from "../../datasets/corpus-codec.ts";
import type { DatasetSource } from "../../datasets/item.ts";
import { type LoadOptions, loadCorpus } from "../../datasets/load.ts";
import { fingerprintSource } from "../../datasets/read.ts";
import type { JobContext } from "../../tasks/task.ts";

interface Input {
  source: DatasetSource;
  /** What the files held when the task got its key. */
  fingerprint: string;
  options: Pick<LoadOptions, "analyses" | "limit" | "seed" | "sensitiveCalls">;
}

/** `sliceable` counts the samples that have a slice labelled vulnerable. */
export async function run(
  { source, fingerprint, options }: Input,
  context: JobContext,
): Promise<Record<CorpusPart, Uint8Array> & { sliceable: number }> {
  const corpus = await loadCorpus(source, { ...options, ...context });
  if ((await fingerprintSource(source)) !== fingerprint) {
    throw new InputError(`${source.name} changed while it was being read. Run the same command again.`);
  }
  const sliceable = corpus.entries.filter(({ slices }) => slices?.slices.some(({ label }) => label === 1)).length;
  return { ...encodeCorpus(corpus), sliceable };
}
