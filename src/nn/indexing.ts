/** Operators that pick and sum rows by index, each with its gradient. */

import { cast, concat, flatten, reshape, sizesOf, zeros } from "./shapes.ts";
import { integers, operator, type Tensor, widthOf } from "./tensor.ts";

/** rows [R, C], index [...] → [..., C] */
export function gather(rows: Tensor, index: Tensor): Tensor {
  return operator("Gather", [rows, index], [...index.shape, ...rows.shape.slice(1)], {
    gradient: (dy) => [[rows, segmentSum(dy, index, rows)]],
  });
}

/**
 * x [..., C], index [...] → [R, C], where row r sums the rows of x whose index is r, and R is the length of
 * `segments`' first axis.
 *
 * It is a ScatterElements, which adds in the same order at every thread count. `forOneThread` knows these nodes.
 */
export function segmentSum(x: Tensor, index: Tensor, segments: Tensor): Tensor {
  const shape = [segments.shape[0], widthOf(x)];
  const rows = flatten(x);
  const empty = zeros(shape, concat([sizesOf(segments, 0, 1), integers([widthOf(x)])]));
  const inputs = [empty, reshape(index, [rows.shape[0], 1]), rows];
  return operator("ScatterElements", inputs, shape, {
    gradient: (dy) => [[x, gather(dy, index)]],
    sumOverSteps: (stack) => segmentSum(stack(x), stack(index), segments),
    write: ({ node, nameOf }) => {
      const [into, at, terms] = inputs.map(nameOf);
      const [atEach] = node("Expand", [at, ...node("Shape", [terms])]);
      return node("ScatterElements", [into, atEach, terms], { reduction: "add" });
    },
  });
}

/** Reverses the first `lengths[b]` steps of each column b of x [T, B, ...]. The steps after them become zero. */
export function reverseSteps(x: Tensor, lengths: Tensor): Tensor {
  return operator("ReverseSequence", [x, cast(lengths, "int64")], x.shape, {
    attributes: { time_axis: 0, batch_axis: 1 },
    gradient: (dy) => [[x, reverseSteps(dy, lengths)]],
  });
}
