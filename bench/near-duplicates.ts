/** Near-duplicate search against brute force. Usage: tsx bench/near-duplicates.ts DATA_FOLDER [DATASET...] */

import { join } from "node:path";
import { range, tally } from "#dist/base/collections.js";
import { formatCount, formatPercent } from "#dist/base/format.js";
import { createRandom, draw } from "#dist/base/random.js";
import { type Subset, subset } from "#dist/datasets/corpus.js";
import { loadCorpus } from "#dist/datasets/load.js";
import { createNearIndex } from "#dist/datasets/near-duplicates.js";
import { parseDataset } from "#dist/datasets/source.js";

const sampleSize = 5000;

function bruteForce({ entries, words }: Subset): string[] {
  const bags = entries.map(({ tokens }) => {
    const counts = tally(tokens);
    return { words: Uint32Array.from(counts.keys()), counts: Uint32Array.from(counts.values()), size: tokens.length };
  });
  const pairs: string[] = [];
  const counts = new Uint32Array(words.length);
  for (const [i, a] of bags.entries()) {
    counts.fill(0);
    for (const [k, word] of a.words.entries()) counts[word] = a.counts[k];
    for (let j = 0; j < i; j++) {
      const b = bags[j];
      let sharedWords = 0;
      let sharedTokens = 0;
      for (let k = 0; k < b.words.length; k++) {
        sharedWords += Math.min(counts[b.words[k]], 1);
        sharedTokens += Math.min(counts[b.words[k]], b.counts[k]);
      }
      const sets = sharedWords / (a.words.length + b.words.length - sharedWords);
      const multisets = sharedTokens / (a.size + b.size - sharedTokens);
      if (Math.min(a.size, b.size) >= 20 && sets >= 0.8 && multisets >= 0.7) pairs.push(`${j} ${i}`);
    }
  }
  return pairs;
}

function indexed(samples: Subset): Set<string> {
  const index = createNearIndex([samples]);
  const pairs = new Set<string>();
  for (const row of range(samples.entries.length)) {
    for (const other of index.matches(row, Number.POSITIVE_INFINITY)) pairs.add(`${other} ${row}`);
    index.add(row);
  }
  return pairs;
}

const [folder, ...names] = process.argv.slice(2);
for (const name of names.length > 0 ? names : ["devign", "reveal", "sysevr"]) {
  const corpus = await loadCorpus(parseDataset(join(folder, name)));
  const samples = subset(corpus, draw(createRandom(1), corpus.entries.keys(), sampleSize));
  const [expected, found] = [bruteForce(samples), indexed(samples)];
  const shared = expected.filter((pair) => found.has(pair)).length;
  console.log(
    `${name}: ${formatCount(shared)} of brute force's ${formatCount(expected.length)} pairs`,
    `(${formatPercent(shared / expected.length)}), and ${found.size - shared} others`,
  );
}
