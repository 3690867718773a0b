/**
 * Skip-gram with negative sampling, as matrix products. With n_wc the count of a pair, n_w = Σ_c n_wc and q the noise
 * distribution, it maximises Σ_wc n_wc ln σ(u_w·v_c) + k n_w q_c ln σ(−u_w·v_c). No negatives are drawn: the words in a
 * batch's other spans are the negatives, each weighted so that it stands for its share of q.
 */

import type { Context } from "../base/context.ts";
import { type Matrix, rowOf, zeroMatrix } from "../base/matrix.ts";
import { createRandom, type Random } from "../base/random.ts";
import { add, div, matmul, mul, sigmoid, sqrt, sub } from "../nn/arithmetic.ts";
import { gather } from "../nn/indexing.ts";
import { compile, type Feeds } from "../nn/runtime.ts";
import { sum, transpose, unsqueeze } from "../nn/shapes.ts";
import { input, operator, type Tensor } from "../nn/tensor.ts";
import { batchesOf, keepRates, type Text } from "./cooccurrence.ts";
import { paddingId } from "./vocabulary.ts";

const negatives = 5;
const noiseExponent = 0.75;
const learningRate = 3;
const initialRange = 0.3;
/** A row's sum of squared gradients starts here, and decays towards here so that frequent words keep learning. */
const restingSquares = 30;
const decay = 0.99;
/** A text of n tokens is read √(this / n) times. A short one needs more passes, but soon overfits. */
const onePassTokens = 2_000_000;
const maxEpochs = 20;

export interface SkipGramOptions extends Context {
  words: number;
  dimensions: number;
  seed: number;
}

export interface SkipGram {
  /** u and v, each [words, dimensions]. */
  centres: Matrix;
  contexts: Matrix;
}

/** One step of Adagrad, giving the new rows of the batch's words. V: vocabulary, B: words in the batch, S: spans. */
function stepGraph(dimensions: number): Record<string, Tensor> {
  const words = input("words", ["B"], "int32");
  const rows = (name: string, width: number): Tensor => gather(input(name, ["V", width]), words);
  const rowSums = (x: Tensor): Tensor => unsqueeze(sum(x, 1), 1);
  const [u, v] = [rows("centres", dimensions), rows("contexts", dimensions)];
  const pairs = input("pairs", ["B", "B"]);
  const counts = input("counts", ["S", "B"]);
  const ownNoise = mul(counts, transpose(rows("noiseRatios", 1)));
  const otherNoise = sub(sum(ownNoise, 0), ownNoise);
  const noise = mul(otherNoise, div(negatives, add(rowSums(otherNoise), 1e-9)));
  // countsᵀ · noise + pairs: how often each pair is judged, as a negative or a positive.
  const trials = operator("Gemm", [counts, noise, pairs], pairs.shape, { attributes: { transA: 1 } });
  const errors = sub(pairs, mul(sigmoid(matmul(u, transpose(v))), trials));

  function ascend(name: string, values: Tensor, gradient: Tensor): Record<string, Tensor> {
    const decayed = add(mul(rows(`${name}Squares`, 1), decay), (1 - decay) * restingSquares);
    const squares = add(decayed, rowSums(mul(gradient, gradient)));
    const moved = add(values, mul(gradient, div(input("rate", []), sqrt(squares))));
    return { [`new:${name}`]: moved, [`new:${name}Squares`]: squares };
  }

  const contextGradient = operator("Gemm", [errors, u], v.shape, { attributes: { transA: 1 } });
  return { ...ascend("centres", u, matmul(errors, v)), ...ascend("contexts", v, contextGradient) };
}

function writeRows({ columns, data }: Matrix, rows: Int32Array, values: Float32Array): void {
  for (let i = 0; i < rows.length; i++) {
    if (columns === 1) data[rows[i]] = values[i];
    else data.set(values.subarray(i * columns, (i + 1) * columns), rows[i] * columns);
  }
}

function initialTables(words: number, dimensions: number, random: Random): Record<string, Matrix> {
  const centres = zeroMatrix(words, dimensions);
  for (let i = 0; i < centres.data.length; i++) centres.data[i] = (random() - 0.5) * initialRange;
  rowOf(centres, paddingId).fill(0);
  const squares = (): Matrix => ({ rows: words, columns: 1, data: new Float32Array(words).fill(restingSquares) });
  return { centres, contexts: zeroMatrix(words, dimensions), centresSquares: squares(), contextsSquares: squares() };
}

export async function trainSkipGram(text: Text, options: SkipGramOptions): Promise<SkipGram> {
  const { words, dimensions, seed, onProgress } = options;
  const random = createRandom(seed, "word2vec");
  const counts = new Float64Array(words);
  for (let i = 0; i < text.length; i++) counts[text[i]]++;
  counts[paddingId] = 0;
  const rates = keepRates(counts);
  // A word's chance under q, over its chance of being in a batch, up to a constant.
  const noiseRatios = Float32Array.from(counts, (count, word) => count && count ** (noiseExponent - 1) / rates[word]);
  const feeds: Feeds = { noiseRatios: { data: noiseRatios, shape: [words, 1] } };
  const tables = initialTables(words, dimensions, random);
  for (const [name, { data, columns }] of Object.entries(tables)) feeds[name] = { data, shape: [words, columns] };
  const epochs = Math.min(maxEpochs, Math.ceil(Math.sqrt(onePassTokens / text.length)));
  // The products are too small to share out, and one thread gives the same bytes on any number of cores.
  const session = await compile(stepGraph(dimensions), 1);
  try {
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const [batch, share] of batchesOf(text, rates, random)) {
        const progress = (epoch + share) / epochs;
        const size = batch.words.length;
        feeds.words = { data: batch.words, shape: [size] };
        feeds.pairs = { data: batch.pairs, shape: [size, size] };
        feeds.counts = { data: batch.counts, shape: [batch.counts.length / size, size] };
        feeds.rate = { data: Float32Array.of(learningRate * (1 - progress)), shape: [] };
        const results = await session.run(feeds);
        for (const [name, table] of Object.entries(tables)) writeRows(table, batch.words, results[`new:${name}`]);
        onProgress?.({ stage: "word2vec", done: Math.ceil(100 * progress), total: 100 });
      }
    }
  } finally {
    await session.close();
  }
  return { centres: tables.centres, contexts: tables.contexts };
}
