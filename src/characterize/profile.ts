/** All that is said of one dataset, by `profile` and by a study. */

import type { Corpus, Counts } from "../datasets/corpus.ts";
import type { Sample } from "../datasets/sample.ts";
import type { Entropy } from "../stats/entropy.ts";
import type { Audit } from "./audit.ts";
import type { FeatureComparison } from "./compare.ts";
import { type CodeSummary, summariseCode } from "./features.ts";
import type { Geometry } from "./geometry.ts";

export interface DatasetProfile extends CodeSummary, Omit<Geometry, "scatter">, Audit {
  name: string;
  /** Hash of the samples. */
  fingerprint: string;
  counts: Counts;
  /** The choices that the reader made. */
  notes: string[];
  entropy: Entropy;
}

export interface ProfileResults {
  datasets: DatasetProfile[];
  comparisons: FeatureComparison[];
}

/** A t-SNE plot whose points carry their samples, in random order. */
export interface Plot {
  dataset: string;
  representation: string;
  points: { x: number; y: number; sample: Sample }[];
}

export interface Measurements {
  geometries: Geometry[];
  entropy?: Entropy;
  audit?: Audit;
}

/** What was not measured is null or empty. */
export function profileOf(corpus: Corpus, { geometries, entropy, audit }: Measurements): DatasetProfile {
  const { name, fingerprint, counts, notes } = corpus;
  return {
    name,
    fingerprint,
    counts,
    notes,
    ...summariseCode(corpus),
    similarity: geometries.flatMap(({ similarity }) => similarity),
    partSimilarity: geometries.flatMap(({ partSimilarity }) => partSimilarity),
    entropy: entropy ?? { enInter: null, enIntra: null },
    findings: audit?.findings ?? [],
    quality: audit?.quality ?? { uniqueness: null, consistency: null, completeness: null },
    doubtfulLabels: audit?.doubtfulLabels ?? [],
  };
}

export function plotOf({ name, entries }: Corpus, { scatter: { representation, rows, x, y } }: Geometry): Plot {
  return {
    dataset: name,
    representation,
    points: rows.map((row, i) => ({ x: x[i], y: y[i], sample: entries[row].sample })),
  };
}
