/** Turns text into word2vec's batches. Code repeats itself, so a batch holds each of its words once, with counts. */

import { type Random, shuffled } from "../base/random.ts";
import { paddingId } from "./vocabulary.ts";

const window = 5;
/** Words more frequent than this share of the text are thinned out. */
const subsampling = 1e-3;
/** A batch is made of spans from unrelated places, so that its words can serve as each other's noise. */
const spanLength = 64;
const spansPerBatch = 8;

/** Vocabulary ids, with `paddingId` after each sequence. */
export type Text = Int32Array;

export interface Batch {
  /** Distinct. */
  words: Int32Array;
  /** [words, words]: how often two words share a window, whose reach is uniform on 1 … `window`. */
  pairs: Float32Array;
  /** [spans, words]: the pairs that a word is in, within each span. */
  counts: Float32Array;
}

/** The chance that an occurrence of each word is kept: √(t / f) + t / f for a word of frequency f. */
export function keepRates(counts: Float64Array): Float64Array {
  const threshold = subsampling * counts.reduce((sum, count) => sum + count, 0);
  return counts.map((count) => (count > 0 ? Math.min(1, Math.sqrt(threshold / count) + threshold / count) : 1));
}

function subsample(text: Text, rates: Float64Array, random: Random): Text {
  const kept = new Int32Array(text.length);
  // Systematic sampling: a word is kept whenever its credit reaches one. It needs no draw for each occurrence.
  const credits = rates.map(() => random());
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const word = text[i];
    const credit = credits[word] + rates[word];
    const keep = +(credit >= 1);
    credits[word] = credit - keep;
    kept[size] = word;
    size += keep;
  }
  return kept.subarray(0, size);
}

/** A span owns the pairs that start in it, so it is read with the window that follows it. */
function batchOf(spans: Text[], placeOf: Int32Array): Batch {
  const words: number[] = [];
  for (const span of spans) {
    for (let i = 0; i < span.length; i++) {
      if (span[i] !== paddingId && placeOf[span[i]] < 0) placeOf[span[i]] = words.push(span[i]) - 1;
    }
  }
  const size = words.length;
  const pairs = new Float32Array(size * size);
  const counts = new Float32Array(spans.length * size);
  for (const [s, span] of spans.entries()) {
    for (let i = 0; i < Math.min(spanLength, span.length); i++) {
      const first = placeOf[span[i]];
      if (first < 0) continue;
      for (let gap = 0; gap < window && i + gap + 1 < span.length; gap++) {
        const second = placeOf[span[i + gap + 1]];
        if (second < 0) break;
        const weight = 1 - gap / window;
        pairs[first * size + second] += weight;
        pairs[second * size + first] += weight;
        counts[s * size + first] += weight;
        counts[s * size + second] += weight;
      }
    }
  }
  for (const word of words) placeOf[word] = -1;
  return { words: Int32Array.from(words), pairs, counts };
}

/** One pass over the text in random order. Each batch comes with the share of the pass that precedes it. */
export function* batchesOf(text: Text, rates: Float64Array, random: Random): Generator<[Batch, number]> {
  const kept = subsample(text, rates, random);
  const starts = Array.from({ length: Math.ceil(kept.length / spanLength) }, (_, i) => i * spanLength);
  const order = shuffled(random, starts);
  const placeOf = new Int32Array(rates.length).fill(-1);
  for (let i = 0; i < order.length; i += spansPerBatch) {
    const spans = order.slice(i, i + spansPerBatch).map((start) => kept.subarray(start, start + spanLength + window));
    const batch = batchOf(spans, placeOf);
    if (batch.words.length > 0) yield [batch, i / order.length];
  }
}
