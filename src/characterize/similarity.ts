/** How alike a dataset's samples are, between and within its classes: the paper's D_inter, D_intra, En_inter and En_intra. */

import { range } from "../base/collections.ts";
import type { Context } from "../base/context.ts";
import { type Matrix, selectRows } from "../base/matrix.ts";
import { createRandom, draw } from "../base/random.ts";
import { labelsOf, type Subset } from "../datasets/corpus.ts";
import { buildVocabulary, countWords } from "../representations/vocabulary.ts";
import { classDistances, type Distances, separationPValue, unitRows } from "../stats/distances.ts";
import { classEntropy, type Entropy } from "../stats/entropy.ts";
import { pca } from "../stats/pca.ts";
import type { Numbers } from "../stats/ranking.ts";
import { tsne } from "../stats/tsne/tsne.ts";

export interface Similarity extends Distances {
  representation: string;
  space: "tsne" | "full";
  /** How many samples were measured. */
  samples: number;
  /** True if those are a random part of the dataset. */
  sampled: boolean;
  /** Of the separation, against shuffled labels. */
  pValue: number | null;
}

/** Point i shows the sample in row rows[i], at (x[i], y[i]) in the unit square. The points are in random order. */
export interface Scatter {
  representation: string;
  rows: number[];
  x: number[];
  y: number[];
}

export interface SimilarityOptions extends Context {
  seed: number;
  /** t-SNE takes a random sample of this many rows if there are more. Default 30,000. */
  maxPoints?: number;
}

const principalComponents = 15;

/** Scales each column to [0, 1]; a constant one becomes 0.5. */
function scaleToUnitSquare(points: Matrix): Matrix {
  const bounds = [0, 1].map((axis) => {
    const sorted = points.data.filter((_, i) => i % 2 === axis).sort();
    return { low: sorted[0], width: sorted[points.rows - 1] - sorted[0] };
  });
  const data = points.data.map((value, i) => {
    const { low, width } = bounds[i % 2];
    return width > 0 ? (value - low) / width : 0.5;
  });
  return { ...points, data };
}

/** `vectors` has a row per sample. The paper's space is PCA to 15, t-SNE to 2, each axis scaled to [0, 1]. */
export function measureSimilarity(
  vectors: Matrix,
  labels: Numbers,
  representation: string,
  options: SimilarityOptions,
): { similarity: Similarity[]; scatter: Scatter } {
  const { seed, maxPoints = 30_000 } = options;
  // The random order also keeps a file sorted by label from deciding ties between identical samples.
  const rows = draw(createRandom(seed, "t-SNE sample"), range(vectors.rows), maxPoints);
  const points = scaleToUnitSquare(tsne(pca(selectRows(vectors, rows), principalComponents), options));

  function measure(space: Similarity["space"], matrix: Matrix, classes: Numbers): Similarity {
    const units = unitRows(matrix);
    return {
      representation,
      space,
      ...classDistances(units, classes),
      samples: matrix.rows,
      sampled: matrix.rows < vectors.rows,
      pValue: separationPValue(units, classes, createRandom(seed, "separation", space)),
    };
  }

  const [x, y] = [0, 1].map((axis) => rows.map((_, i) => Number(points.data[2 * i + axis].toFixed(4))));
  const pointLabels = rows.map((row) => labels[row]);
  return {
    similarity: [measure("tsne", points, pointLabels), measure("full", vectors, labels)],
    scatter: { representation, rows, x, y },
  };
}

/** For each corpus, over one vocabulary of all their words, so that the figures compare. */
export function relativeEntropy(corpora: readonly Subset[]): Entropy[] {
  const vocabulary = buildVocabulary(corpora, { minSamples: 1, maxWords: Number.POSITIVE_INFINITY });
  return corpora.map((corpus) => classEntropy(countWords(vocabulary, corpus), labelsOf(corpus)));
}
