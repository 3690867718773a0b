/**
 * The product of a sparse 0/1 matrix and dense rows: message passing, and pooling over runs of any length.
 *
 * The runtime's scatters are slow, and one of them races. Here the terms are gathered in order of their targets, and
 * each sum is the difference of two prefix sums. Those are in double precision, so that what precedes a sum in the
 * batch stays far below its rounding. The gradient is the same product with the transposed matrix.
 */

import type { Feeds } from "./runtime.ts";
import { type Dimension, elementCodes, input, integers, operator, type Tensor } from "./tensor.ts";

/** The matrix has a 1 at each (targets[i], sources[i]). Repeats add up. */
export interface Links {
  sources: Int32Array;
  targets: Int32Array;
  sourceCount: number;
  targetCount: number;
}

/** A matrix as a graph's inputs, which `linkFeeds` fills: [targets, C] from x [sources, C]. */
export type LinkedSum = (x: Tensor) => Tensor;

const float64 = 11;

function product(name: string): (x: Tensor, rows: Dimension, gradient?: LinkedSum) => Tensor {
  const terms = input(`${name}.terms`, [`${name}.terms`], "int32");
  const bounds = input(`${name}.bounds`, [`${name}.bounds`], "int32");
  return (x, rows, gradient) =>
    operator("CumSum", [x, terms, bounds], [rows, x.shape[1]], {
      gradient: gradient && ((dy) => [[x, gradient(dy)]]),
      write: ({ node, nameOf }) => {
        const [wide] = node("Cast", node("Gather", [x, terms].map(nameOf)), { to: float64 });
        const [prefixes] = node("CumSum", [wide, nameOf(integers(0))]);
        const at = (start: number, end: number): string[] =>
          node("Gather", [prefixes, ...node("Slice", [bounds, integers([start]), integers([end])].map(nameOf))]);
        const sums = node("Sub", [...at(1, Number.MAX_SAFE_INTEGER), ...at(0, -1)]);
        return node("Cast", sums, { to: elementCodes.float32 });
      },
    });
}

/** Each target sums the sources that are linked to it. */
export function linkedSum(name: string, targets: Dimension): LinkedSum {
  const [direct, transposed] = [product(name), product(`${name}.transposed`)];
  return (x) => direct(x, targets, (dy) => transposed(dy, x.shape[0]));
}

/** A counting sort by target. Target t sums terms bounds[t] + 1 to bounds[t + 1]; term 0 only starts the prefix sums. */
function productFeeds(name: string, sources: Int32Array, targets: Int32Array, targetCount: number): Feeds {
  const bounds = new Int32Array(targetCount + 1);
  for (let i = 0; i < targets.length; i++) bounds[targets[i] + 1]++;
  for (let t = 0; t < targetCount; t++) bounds[t + 1] += bounds[t];
  const last = bounds.slice();
  const terms = new Int32Array(sources.length + 1);
  for (let i = 0; i < targets.length; i++) terms[++last[targets[i]]] = sources[i];
  return {
    [`${name}.terms`]: { data: terms, shape: [terms.length] },
    [`${name}.bounds`]: { data: bounds, shape: [bounds.length] },
  };
}

/** There must be at least one source and one target. */
export function linkFeeds(name: string, { sources, targets, sourceCount, targetCount }: Links): Feeds {
  return {
    ...productFeeds(name, sources, targets, targetCount),
    ...productFeeds(`${name}.transposed`, targets, sources, sourceCount),
  };
}
