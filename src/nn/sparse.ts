/**
 * The product of a sparse 0/1 matrix and dense rows: message passing, and pooling over runs of any length.
 *
 * The runtime's scatters are slow, and one of them races, so this only gathers (the sliced ELLPACK format). Targets
 * with like numbers of terms share a tier: a table with a column of sources for each, padded with a row of zeros.
 * The gradient is the same product with the transposed matrix.
 */

import { range } from "../base/collections.ts";
import type { Feeds } from "./runtime.ts";
import { constant, type Dimension, input, integers, operator, type Tensor, widthOf } from "./tensor.ts";

/** The matrix has a 1 at each (targets[i], sources[i]). Repeats add up. */
export interface Links {
  sources: Int32Array;
  targets: Int32Array;
  sourceCount: number;
  targetCount: number;
}

/** x [sources, C] → [targets, C] */
export type LinkedSum = (x: Tensor) => Tensor;

/** The first tiers' numbers of terms. The heights of the rest grow by one ratio, up to the most that any target has. */
const lowHeights = [1, 3, 6, 12];
const tierCount = 7;
/** Counts from the end, where the row of zeros is. */
const padding = -1;

function product(name: string): (x: Tensor, rows: Dimension, gradient?: LinkedSum) => Tensor {
  const tiers = range(tierCount).map((i) =>
    input(`${name}.${i}`, [`${name}.${i}.terms`, `${name}.${i}.sums`], "int32"),
  );
  const places = input(`${name}.places`, [`${name}.targets`], "int32");
  return (x, rows, gradient) =>
    operator("Gather", [x, places, ...tiers], [rows, x.shape[1]], {
      gradient: gradient && ((dy) => [[x, gradient(dy)]]),
      write: ({ node, nameOf }) => {
        const zeroRow = constant(new Float32Array(widthOf(x)), [1, widthOf(x)]);
        const [padded] = node("Concat", [x, zeroRow].map(nameOf), { axis: 0 });
        const sums = tiers.flatMap((tier, i) => {
          const terms = [...node("Gather", [padded, nameOf(tier)]), nameOf(integers([0]))];
          return i === 0 ? node("Squeeze", terms) : node("ReduceSum", terms, { keepdims: 0 });
        });
        return node("Gather", [...node("Concat", sums, { axis: 0 }), nameOf(places)]);
      },
    });
}

/** Each target sums the sources that are linked to it. The links are inputs of the graph, which `linkFeeds` fills. */
export function linkedSum(name: string, targets: Dimension): LinkedSum {
  const [direct, transposed] = [product(name), product(`${name}.transposed`)];
  return (x) => direct(x, targets, (dy) => transposed(dy, x.shape[0]));
}

function heightsFor(counts: Int32Array): number[] {
  const low = lowHeights[lowHeights.length - 1];
  let largest = low;
  for (let i = 0; i < counts.length; i++) if (counts[i] > largest) largest = counts[i];
  const high = tierCount - lowHeights.length;
  return [...lowHeights, ...range(high).map((i) => Math.round(low * (largest / low) ** ((i + 1) / high)))];
}

/** `places` gives each target's column among all the tiers'. Column 0 is all padding, for targets without a term. */
function productFeeds(name: string, sources: Int32Array, targets: Int32Array, targetCount: number): Feeds {
  const counts = new Int32Array(targetCount);
  for (let i = 0; i < targets.length; i++) counts[targets[i]]++;
  const heights = heightsFor(counts);
  const widths = heights.map((_, tier): number => (tier === 0 ? 1 : 0));
  const tierOf = new Uint8Array(targetCount);
  const places = new Int32Array(targetCount);
  for (let target = 0; target < targetCount; target++) {
    if (counts[target] === 0) continue;
    while (heights[tierOf[target]] < counts[target]) tierOf[target]++;
    places[target] = widths[tierOf[target]]++;
  }

  const tiers = heights.map((height, tier) => new Int32Array(height * widths[tier]).fill(padding));
  const next = places.slice();
  for (let i = 0; i < targets.length; i++) {
    const tier = tierOf[targets[i]];
    tiers[tier][next[targets[i]]] = sources[i];
    next[targets[i]] += widths[tier];
  }
  const starts = widths.map((_, tier) => widths.slice(0, tier).reduce((total, width) => total + width, 0));
  for (let target = 0; target < targetCount; target++) places[target] += starts[tierOf[target]];
  return Object.fromEntries([
    ...tiers.map((data, tier) => [`${name}.${tier}`, { data, shape: [heights[tier], widths[tier]] }]),
    [`${name}.places`, { data: places, shape: [targetCount] }],
  ]);
}

/** Only a gradient reads the transposed matrix. */
export function linkFeeds(
  name: string,
  { sources, targets, sourceCount, targetCount }: Links,
  training: boolean,
): Feeds {
  return {
    ...productFeeds(name, sources, targets, targetCount),
    ...(training && productFeeds(`${name}.transposed`, targets, sources, sourceCount)),
  };
}
