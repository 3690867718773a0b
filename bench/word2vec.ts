/**
 * word2vec beside gensim, on four fifths of Devign with one vocabulary. One script judges both on the other fifth.
 * Usage: tsx bench/word2vec.ts DATA_FOLDER [ROUNDS [SAMPLES]]
 */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { range } from "#dist/base/collections.js";
import { createRandom, shuffled } from "#dist/base/random.js";
import { labelsOf, subset } from "#dist/datasets/corpus.js";
import { loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { trainSkipGram } from "#dist/representations/skip-gram.js";
import { buildVocabulary } from "#dist/representations/vocabulary.js";
import { textOf } from "#dist/representations/word2vec.js";
import { askPeer, inTemporaryFolder, type Race, type RaceOptions, race } from "./race.ts";

export interface Word2vecRow extends Race {
  tokens: number;
  /** The skip-gram loss of a held-out pair with its five negatives. Lower is better. */
  ourLoss: number;
  peerLoss: number;
  /** Held-out AUC of a logistic regression on the samples' mean vectors. */
  ourAuc: number;
  peerAuc: number;
}

export async function benchWord2vec(dataFolder: string, { rounds, limit }: RaceOptions = {}): Promise<Word2vecRow> {
  const corpus = await loadCorpus(parseDataset(join(dataFolder, "devign")), { analyses: [], limit });
  const rows = shuffled(createRandom(1), range(corpus.entries.length));
  const heldOut = subset(corpus, rows.splice(0, rows.length / 5));
  const train = subset(corpus, rows);
  return inTemporaryFolder(async (folder) => {
    const vocabulary = buildVocabulary([train]);
    for (const [name, part] of Object.entries({ train, heldOut })) {
      writeFileSync(join(folder, `${name}.text`), textOf([part], vocabulary));
      writeFileSync(join(folder, `${name}.labels`), labelsOf(part));
    }
    // Both sides count their words inside the timing.
    async function trainOurs(): Promise<void> {
      const text = textOf([train], buildVocabulary([train]));
      const { centres, contexts } = await trainSkipGram(text, { words: vocabulary.length, dimensions: 64, seed: 1 });
      writeFileSync(join(folder, "ours.centres"), centres.data);
      writeFileSync(join(folder, "ours.contexts"), contexts.data);
    }
    const timing = await race(trainOurs, (threads) => askPeer("word2vec.py", "train", folder, threads), rounds);
    const [[ourLoss, ourAuc], [peerLoss, peerAuc]] = askPeer<number[][]>(
      "word2vec.py",
      "judge",
      folder,
      "ours",
      "peer",
    );
    const tokens = train.entries.reduce((sum, entry) => sum + entry.tokens.length, 0);
    return { ...timing, tokens, ourLoss, peerLoss, ourAuc, peerAuc };
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [rounds, limit] = process.argv.slice(3).map(Number);
  console.table([await benchWord2vec(process.argv[2], { rounds, limit })]);
}
