/** A corpus as bytes, in parts, so that a task loads only the analyses that it reads. */

import { deserialize, serialize } from "node:v8";
import type { Corpus } from "./corpus.ts";
import {
  type AnalysisPart,
  analysisParts,
  type Columns,
  type Core,
  readCore,
  readPart,
  writeCore,
  writePart,
} from "./packing/columns.ts";

/** "core" is all but the trees, graphs and slices: samples, tokens, features and counts. */
export type CorpusPart = "core" | AnalysisPart;

/** The number of word ids, the ids, and then the rest. Within V8's format the ids would be misaligned, and copied. */
function toBytes<T extends Columns>({ words, ...rest }: T): Uint8Array {
  const arrays = [Uint32Array.of(words.length), words];
  return Buffer.concat([...arrays.map((a) => Buffer.from(a.buffer, a.byteOffset, a.byteLength)), serialize(rest)]);
}

function fromBytes<T extends Columns>(bytes: Uint8Array): T {
  const { buffer, byteOffset } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const [count] = new Uint32Array(buffer, byteOffset, 1);
  return { ...deserialize(bytes.subarray(4 + 4 * count)), words: new Uint32Array(buffer, byteOffset + 4, count) };
}

export function encodeCorpus({ entries, ...about }: Corpus): Record<CorpusPart, Uint8Array> {
  const [tree, graph, slices] = analysisParts.map((part) => toBytes(writePart(entries, part)));
  return { core: toBytes({ about, ...writeCore(entries) }), tree, graph, slices };
}

/** The entries may be views of the parts' bytes, which must not change afterwards. */
export function decodeCorpus(parts: { core: Uint8Array } & Partial<Record<CorpusPart, Uint8Array>>): Corpus {
  const { about, ...core } = fromBytes<Core & { about: Omit<Corpus, "entries"> }>(parts.core);
  const entries = readCore(core);
  for (const part of analysisParts) {
    const bytes = parts[part];
    if (bytes) readPart(entries, part, fromBytes(bytes));
  }
  return { ...about, entries };
}
