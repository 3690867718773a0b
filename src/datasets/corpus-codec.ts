/** A corpus as bytes, in parts, so that a task loads only the analyses that it reads. */

import { deserialize, serialize } from "node:v8";
import type { Corpus } from "./corpus.ts";
import {
  type AnalysisPart,
  analysisParts,
  type Core,
  readCore,
  readPart,
  writeCore,
  writePart,
} from "./packing/columns.ts";

/** "core" is all but the trees, graphs and slices: samples, tokens, features and counts. */
export type CorpusPart = "core" | AnalysisPart;

export function encodeCorpus({ entries, ...about }: Corpus): Record<CorpusPart, Uint8Array> {
  const [tree, graph, slices] = analysisParts.map((part) => serialize(writePart(entries, part)));
  return { core: serialize({ about, core: writeCore(entries) }), tree, graph, slices };
}

/** The entries may be views of the parts' bytes, which must not change afterwards. */
export function decodeCorpus(parts: { core: Uint8Array } & Partial<Record<CorpusPart, Uint8Array>>): Corpus {
  const { about, core }: { about: Omit<Corpus, "entries">; core: Core } = deserialize(parts.core);
  const entries = readCore(core);
  for (const part of analysisParts) {
    const bytes = parts[part];
    if (bytes) readPart(entries, part, deserialize(bytes));
  }
  return { ...about, entries };
}
