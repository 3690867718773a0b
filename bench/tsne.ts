/**
 * t-SNE beside openTSNE, on Devign's mean word2vec vectors after PCA. One script measures the KL divergence of both.
 * Usage: tsx bench/tsne.ts DATA_FOLDER [ROUNDS [SAMPLES]]
 */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { meanVectors, trainWord2vec } from "#dist/representations/word2vec.js";
import { pca } from "#dist/stats/pca.js";
import { tsne } from "#dist/stats/tsne/tsne.js";
import { askPeer, inTemporaryFolder, type Race, type RaceOptions, race } from "./race.ts";

export interface TsneRow extends Race {
  points: number;
  ourKl: number;
  peerKl: number;
}

export async function benchTsne(dataFolder: string, { rounds, limit }: RaceOptions = {}): Promise<TsneRow> {
  const corpus = await loadCorpus(parseDataset(join(dataFolder, "devign")), { analyses: [], limit });
  const points = pca(meanVectors(await trainWord2vec([corpus], { seed: 1 }), corpus), 15);
  return inTemporaryFolder(async (folder) => {
    const [input, ours, theirs] = ["points", "ours", "peer"].map((name) => join(folder, name));
    writeFileSync(input, points.data);
    const timing = await race(
      () => writeFileSync(ours, tsne(points, { seed: 1 }).data),
      (threads) => askPeer("tsne.py", "embed", input, points.columns, threads, theirs),
      rounds,
    );
    const [ourKl, peerKl] = askPeer<number[]>("tsne.py", "judge", input, points.columns, ours, theirs);
    return { ...timing, points: points.rows, ourKl, peerKl };
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [rounds, limit] = process.argv.slice(3).map(Number);
  console.table([await benchTsne(process.argv[2], { rounds, limit })]);
}
