/**
 * word2vec beside gensim, on four fifths of Devign with one vocabulary. One script judges both on the other fifth.
 * Usage: tsx bench/word2vec.ts DATA_FOLDER [ROUNDS [SAMPLES]]
 */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { range } from "#dist/base/collections.js";
import type { Matrix } from "#dist/base/matrix.js";
import { createRandom, shuffled } from "#dist/base/random.js";
import { type Entry, type Subset, subset } from "#dist/datasets/corpus.js";
import { loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { bgru } from "#dist/detectors/bgru.js";
import { fitNetwork } from "#dist/detectors/fitting.js";
import { cutLength } from "#dist/detectors/passages.js";
import { standardised } from "#dist/detectors/token-detector.js";
import { type Sentence, tokenNetwork } from "#dist/detectors/token-network.js";
import { exportNetwork, predict } from "#dist/nn/inference.js";
import type { Labelled } from "#dist/nn/network.js";
import { trainSkipGram } from "#dist/representations/skip-gram.js";
import { buildVocabulary, vocabularyLookup } from "#dist/representations/vocabulary.js";
import { textOf } from "#dist/representations/word2vec.js";
import { rocAuc } from "#dist/stats/scores.js";
import { askPeer, inTemporaryFolder, type Race, type RaceOptions, race } from "./race.ts";

export interface Word2vecRow extends Race {
  tokens: number;
  /** The skip-gram loss of a held-out pair with its five negatives. Lower is better. */
  ourLoss: number;
  peerLoss: number;
  /** Held-out AUC of `bgru`, started from the vectors. */
  ourAuc: number;
  peerAuc: number;
}

async function detectorAuc(vectors: Matrix, vocabulary: string[], train: Subset, heldOut: Subset): Promise<number> {
  const lookup = vocabularyLookup(vocabulary, train.words);
  const labelled = (entries: Entry[]): Labelled<Sentence> => ({
    examples: entries.map(({ tokens }) => Uint16Array.from(tokens.subarray(0, cutLength), (word) => lookup[word])),
    labels: entries.map(({ sample }) => sample.label),
  });
  const eighth = train.entries.length >> 3;
  const [validation, fitted, test] = [train.entries.slice(0, eighth), train.entries.slice(eighth), heldOut.entries].map(
    labelled,
  );
  const { architecture, schedule } = bgru.recipes.standard;
  const network = tokenNetwork(architecture, vocabulary.length, () => standardised(vectors));
  const options = { preset: "standard", seed: 1, granularity: "function" } as const;
  const { weights } = await fitNetwork(network, { train: () => fitted, validation }, schedule, options);
  return rocAuc(test.labels, await predict(exportNetwork(network, weights), network, test.examples, {})) ?? Number.NaN;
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
    }
    // Both sides count their words inside the timing.
    async function trainOurs(): Promise<void> {
      const text = textOf([train], buildVocabulary([train]));
      const { centres, contexts } = await trainSkipGram(text, { words: vocabulary.length, dimensions: 64, seed: 1 });
      writeFileSync(join(folder, "ours.centres"), centres.data);
      writeFileSync(join(folder, "ours.contexts"), contexts.data);
    }
    const timing = await race(trainOurs, (threads) => askPeer("word2vec.py", "train", folder, threads), rounds);
    const [ourLoss, peerLoss] = askPeer<number[]>("word2vec.py", "judge", folder, "ours", "peer");
    const aucOf = (model: string): Promise<number> => {
      const data = new Float32Array(Uint8Array.from(readFileSync(join(folder, `${model}.centres`))).buffer);
      return detectorAuc({ rows: vocabulary.length, columns: 64, data }, vocabulary, train, heldOut);
    };
    const [ourAuc, peerAuc] = [await aucOf("ours"), await aucOf("peer")];
    const tokens = train.entries.reduce((sum, entry) => sum + entry.tokens.length, 0);
    return { ...timing, tokens, ourLoss, peerLoss, ourAuc, peerAuc };
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [rounds, limit] = process.argv.slice(3).map(Number);
  console.table([await benchWord2vec(process.argv[2], { rounds, limit })]);
}
