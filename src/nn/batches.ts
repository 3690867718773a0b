/** Batches of examples of like size, so that little of each is padding. */

import { range } from "../base/collections.ts";
import { type Random, shuffled } from "../base/random.ts";
import type { Feeds } from "./runtime.ts";

/** Bounds memory: the most that a batch's count times its largest size may be, unless one example exceeds it alone. */
const maxPaddedSize = 32_768;

/** Sizes are blurred by up to this share, so that an example meets others in each epoch. */
const jitter = 0.1;

/** Indices into `sizes`, at most `count` to a batch. With `random`, the batches vary and come in random order. */
export function batchesBySize(sizes: readonly number[], count: number, random?: Random): number[][] {
  const keys = random ? sizes.map((size) => size * (1 + jitter * random())) : sizes;
  const batches: number[][] = [];
  let largest = 0;
  for (const row of range(sizes.length).sort((a, b) => keys[a] - keys[b])) {
    const batch = batches.at(-1);
    largest = Math.max(largest, sizes[row]);
    if (batch && batch.length < count && (batch.length + 1) * largest <= maxPaddedSize) batch.push(row);
    else batches.push([row]);
  }
  return random ? shuffled(random, batches) : batches;
}

/** `tokens` [T, B], padded with zeros, and `lengths` [B]. An empty sequence is one step of padding. */
export function sequenceFeeds(sequences: readonly ArrayLike<number>[]): Feeds {
  const count = sequences.length;
  const lengths = Int32Array.from(sequences, (sequence) => Math.max(1, sequence.length));
  const steps = Math.max(...lengths);
  const tokens = new Int32Array(steps * count);
  for (const [b, sequence] of sequences.entries()) {
    for (let t = 0; t < sequence.length; t++) tokens[t * count + b] = sequence[t];
  }
  return { tokens: { data: tokens, shape: [steps, count] }, lengths: { data: lengths, shape: [count] } };
}
