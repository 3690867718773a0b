/** A dataset after its one pass through the parser. Plain data, so it can be stored and sent between processes. */

import type { AnchorKind, Features } from "../code/analysis.ts";
import type { ParseStatus } from "../code/syntax.ts";
import type { Drop, DropReason, Label, Sample } from "./sample.ts";

/** Indices into `Corpus.words`. */
export type WordIds = Uint32Array;

/** Runs of words, end to end: run i is words[offsets[i] .. offsets[i + 1]). */
export interface WordRuns {
  words: WordIds;
  offsets: Uint32Array;
}

/**
 * A syntax tree in preorder. An inner node's word is its type, with its operator if it has one; a leaf's is its masked
 * token. The root's parent is −1.
 */
export interface PackedTree {
  words: WordIds;
  parents: Int32Array;
}

/** The statement graph. `kinds` index `statementKinds`; each edge is (from, to, index in `edgeKinds`). */
export interface PackedGraph {
  kinds: Uint8Array;
  statements: WordRuns;
  edges: Uint32Array;
}

export interface PackedSlice {
  kind: AnchorKind;
  /** Indices into `PackedSlices.statements`, in the slice's order. */
  statements: Uint32Array;
  /** Position of the anchor among the slice's tokens. */
  anchorToken: number;
  /** Null in a vulnerable sample with no known flaw line. */
  label: Label | null;
}

/** The distinct slices anchored in one function. Statements may come from its callers and callees. */
export interface PackedSlices {
  statements: WordRuns;
  /** Each statement's first line, in the text that it was parsed from. */
  lines: Uint32Array;
  slices: PackedSlice[];
}

export interface Entry {
  sample: Sample;
  /** What a detector sees: no comments or layout, give-away names masked, no storage class. */
  tokens: WordIds;
  /** `tokens` with user identifiers renamed by first appearance. */
  renamed: WordIds;
  /** Hash of the renamed text. Samples with equal fingerprints are duplicates. */
  fingerprint: string;
  /** In a sample that is itself a slice: the position of its anchor in `tokens`. */
  anchorToken?: number;
  /** Present once parsed. A sample that is itself a slice is never parsed. */
  parse?: ParseStatus;
  /** The limit that kept the sample from being parsed. */
  refused?: string;
  /** The limits that cut its graph or slices short, in words. */
  limits?: string[];
  /** Flaw lines that no analysis saw, as they lie in a directive or an unchosen `#if` arm. */
  unseenFlawLines?: number[];
  /** These four are present if asked for, and if parsing gave a function. */
  features?: Features;
  tree?: PackedTree;
  graph?: PackedGraph;
  slices?: PackedSlices;
}

/** The parts of an entry that need the parser. */
export type Analysis = "features" | "tree" | "graph" | "slices";

/** Counts of samples, a pair being two: read = kept + dropped. `vulnerable` counts among the kept. */
export interface Counts {
  read: number;
  kept: number;
  vulnerable: number;
  dropped: Partial<Record<DropReason, number>>;
}

export interface Corpus {
  name: string;
  /** Hash of the samples, in order. */
  fingerprint: string;
  words: string[];
  entries: Entry[];
  counts: Counts;
  drops: Drop[];
  notes: string[];
}

/** Some entries of a corpus, with the words that they index. */
export type Subset = Pick<Corpus, "words" | "entries">;

export function subset(corpus: Subset, rows: readonly number[]): Subset {
  return { words: corpus.words, entries: rows.map((row) => corpus.entries[row]) };
}

export function labelsOf({ entries }: Subset): Uint8Array {
  return Uint8Array.from(entries, (entry) => entry.sample.label);
}
