import type { Preset } from "../../base/presets.ts";
import { type Geometry, measureGeometry, type Representation } from "../../characterize/geometry.ts";
import type { Word2vec } from "../../representations/word2vec.ts";
import type { JobContext, Ref } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

interface Input {
  corpus: StoredCorpus;
  /** The shared word2vec, or the name of a representation to learn. */
  representation: Ref<Word2vec> | Exclude<Representation, Word2vec>;
  preset: Preset;
  seed: number;
}

export async function run(
  { corpus, representation, ...options }: Input,
  context: JobContext,
): Promise<{ geometry: Geometry }> {
  const used = typeof representation === "string" ? representation : await context.read(representation);
  return { geometry: await measureGeometry(await readCorpus(context.read, corpus), used, { ...options, ...context }) };
}
