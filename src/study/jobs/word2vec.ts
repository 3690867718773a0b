import { relativeEntropy } from "../../characterize/similarity.ts";
import { trainWord2vec, type Word2vec } from "../../representations/word2vec.ts";
import type { Entropy } from "../../stats/entropy.ts";
import type { JobContext } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

/** What needs one vocabulary for all the datasets, so that their figures compare. */
export async function run(
  { corpora: stored, seed }: { corpora: StoredCorpus[]; seed: number },
  context: JobContext,
): Promise<{ word2vec: Word2vec; entropies: Entropy[] }> {
  const corpora = await Promise.all(stored.map((corpus) => readCorpus(context.read, corpus)));
  return { word2vec: await trainWord2vec(corpora, { seed, ...context }), entropies: relativeEntropy(corpora) };
}
