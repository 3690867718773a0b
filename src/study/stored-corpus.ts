/** A corpus in the store. Trees, graphs and slices lie apart from its core, so that a task reads only what it needs. */

import type { Analysis, Corpus } from "../datasets/corpus.ts";
import { type CorpusPart, decodeCorpus } from "../datasets/corpus-codec.ts";
import { partOf, type Read, type Ref, type Task } from "../tasks/task.ts";

type Encoded = Record<CorpusPart, Uint8Array>;

export type StoredCorpus = Partial<Record<CorpusPart, Ref<Uint8Array>>>;

export function storedCorpus(load: Task<Encoded>, analyses: readonly Analysis[] = []): StoredCorpus {
  const parts: CorpusPart[] = ["core", ...analyses.filter((analysis) => analysis !== "features")];
  return Object.fromEntries(parts.map((part) => [part, partOf(load, part)]));
}

export async function readCorpus(read: Read, stored: StoredCorpus): Promise<Corpus> {
  const parts = await Promise.all(Object.entries(stored).map(async ([part, ref]) => [part, await read(ref)]));
  return decodeCorpus(Object.fromEntries(parts));
}
