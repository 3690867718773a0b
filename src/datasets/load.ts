/** Turns a dataset into a corpus: every sample labelled, tokenised and parsed once. */

import { createHash } from "node:crypto";
import { type Context, threadsOf } from "../base/context.ts";
import { counted } from "../base/format.ts";
import type { Analysis, Corpus, Entry } from "./corpus.ts";
import type { DatasetSource, Item, Material } from "./item.ts";
import { Ledger } from "./loading/ledger.ts";
import { runJob } from "./loading/pool.ts";
import { subsample } from "./loading/subsample.ts";
import type { PackedBatch } from "./loading/worker.ts";
import { readCore, readPart } from "./packing/columns.ts";
import type { PackOptions } from "./packing/entry.ts";
import { createWordTable, packWords, type WordTable } from "./packing/words.ts";
import { readItems } from "./read.ts";
import { someOf } from "./readers/reader.ts";
import type { Sample } from "./sample.ts";

export interface LoadOptions extends Context, Pick<PackOptions, "withoutTokens"> {
  /** Default: none, and then only what labelling needs is parsed. */
  analyses?: readonly Analysis[];
  /** Keep about this many samples, as whole groups drawn by `seed`. The rest are dropped as "not-sampled". */
  limit?: number;
  seed?: number;
  /** More calls to anchor slices at. */
  sensitiveCalls?: string[];
}

/** The same dataset and options give the same corpus, word ids included, at any thread count. Duplicates are kept. */
export function loadCorpus(source: DatasetSource, options: LoadOptions = {}): Promise<Corpus> {
  return corpusOf(source.name, readItems(source), options);
}

/** As `loadCorpus`, for samples or items that are not in files. It does not change them. */
export async function corpusOf(
  name: string,
  data: Iterable<Item | Sample> | AsyncIterable<Item | Sample>,
  options: LoadOptions = {},
): Promise<Corpus> {
  const { analyses = [], withoutTokens, sensitiveCalls, limit, onProgress } = options;
  const stage = `Reading ${name}`;
  const ledger = new Ledger();
  const admitted = ledger.admit(data);
  const items = limit === undefined ? admitted : await drawItems(name, admitted, ledger, { ...options, limit });

  const table = createWordTable();
  const entries: Entry[] = [];
  const hash = createHash("sha256");
  for await (const batch of runJob("pack", items, { analyses, withoutTokens, sensitiveCalls }, threadsOf(options))) {
    for (const [i, entry] of unpack(batch, table).entries()) {
      ledger.keep(entry.sample, entry.refused ? [entry.refused] : entry.limits);
      hash.update(`${batch.digests[i]}${entry.sample.id}\0`);
      entries.push(entry);
    }
    ledger.drop(batch.drops);
    onProgress?.({ stage, done: entries.length });
  }
  ledger.requireSamples(name);
  const unseen = entries.filter((entry) => entry.unseenFlawLines).map((entry) => entry.sample.id);
  if (unseen.length > 0) {
    const samples = `${counted(unseen.length, "sample")}: ${someOf(unseen)}`;
    ledger.note(`Flaw lines in directives or unchosen #if arms are not analysed. There are some in ${samples}.`);
  }
  return {
    name,
    fingerprint: hash.digest().toString("hex", 0, 16),
    words: table.words,
    entries,
    ...ledger.summary(),
  };
}

async function drawItems(
  name: string,
  items: AsyncIterable<Material>,
  ledger: Ledger,
  { limit, seed = 1, onProgress }: LoadOptions & { limit: number },
): Promise<Material[]> {
  const all: Material[] = [];
  for await (const item of items) {
    if (all.push(item) % 1000 === 0) onProgress?.({ stage: `Sampling ${name}`, done: all.length });
  }
  const { chosen, drops } = subsample(all, limit, seed);
  ledger.drop(drops);
  return chosen;
}

/** A batch's entries, with its word ids changed to the corpus's. */
function unpack({ words, core, parts }: PackedBatch, table: WordTable): Entry[] {
  const ids = packWords(words, table);
  for (const columns of [core, ...parts.values()]) {
    for (let i = 0; i < columns.words.length; i++) columns.words[i] = ids[columns.words[i]];
  }
  const entries = readCore(core);
  for (const [part, columns] of parts) readPart(entries, part, columns);
  return entries;
}
