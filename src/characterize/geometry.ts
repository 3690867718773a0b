/** A dataset under one representation: the distances between and within its classes, and its t-SNE plot. */

import { groupBy, range } from "../base/collections.ts";
import type { Context } from "../base/context.ts";
import type { Matrix } from "../base/matrix.ts";
import type { Preset } from "../base/presets.ts";
import { type Corpus, labelsOf, subset } from "../datasets/corpus.ts";
import { fittingData } from "../datasets/parts.ts";
import { splitCorpus } from "../datasets/splits.ts";
import { type LearntRepresentation, learnVectors } from "../detectors/learnt-vectors.ts";
import { meanVectors, type Word2vec } from "../representations/word2vec.ts";
import { classDistances, type Distances, unitRows } from "../stats/distances.ts";
import { measureSimilarity, type Scatter, type Similarity } from "./similarity.ts";

/** A word2vec that all the datasets compared share, or a representation to learn from this one's labels. */
export type Representation = Word2vec | LearntRepresentation;

export interface Geometry {
  similarity: Similarity[];
  /** In the full space, for each part of a mixed dataset. */
  partSimilarity: ({ part: string; representation: string } & Distances)[];
  /** Its rows are the corpus's. */
  scatter: Scatter;
}

type Options = { preset: Preset; seed: number } & Context;

/** What learns from labels separates the samples that it saw, so only held-out ones are measured. */
async function embed(
  corpus: Corpus,
  representation: Representation,
  options: Options,
): Promise<{ rows: number[]; vectors: Matrix }> {
  if (typeof representation !== "string") {
    return { rows: range(corpus.entries.length), vectors: meanVectors(representation, corpus) };
  }
  const split = splitCorpus(corpus, { seed: options.seed });
  const vectors = await learnVectors(representation, fittingData(corpus, split), subset(corpus, split.test), options);
  return { rows: split.test, vectors };
}

export async function measureGeometry(corpus: Corpus, used: Representation, options: Options): Promise<Geometry> {
  const representation = typeof used === "string" ? used : "word2vec";
  const { rows, vectors } = await embed(corpus, used, options);
  const labels = labelsOf(subset(corpus, rows));
  const { similarity, scatter } = await measureSimilarity(vectors, labels, representation, options);
  const parts = groupBy(range(rows.length), (i) => corpus.entries[rows[i]].sample.part ?? "other");
  const partSimilarity = [...(parts.size > 1 ? parts : [])].map(([part, members]) => ({
    part,
    representation,
    ...classDistances(unitRows(vectors), labels, members),
  }));
  return { similarity, partSimilarity, scatter: { ...scatter, rows: scatter.rows.map((i) => rows[i]) } };
}
