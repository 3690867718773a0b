/** Operators that move, repeat or sum elements, each with its gradient. */

import { range } from "../base/collections.ts";
import {
  type Contribution,
  type Dimension,
  type ElementType,
  elementCodes,
  integers,
  type Operation,
  operator,
  type Shape,
  scalar,
  sizeOf,
  type Tensor,
  widthOf,
} from "./tensor.ts";

/** No gradient flows through a cast. */
export function cast(x: Tensor, type: ElementType): Tensor {
  if (x.type === type) return x;
  return operator("Cast", [x], x.shape, { type, attributes: { to: elementCodes[type] } });
}

/** The run-time sizes of the axes from `start` up to `end`. */
export function sizesOf(x: Tensor, start = 0, end = x.shape.length): Tensor {
  return operator("Shape", [x], [end - start], { type: "int64", attributes: { start, end } });
}

/** The run-time size of one axis, as a scalar. */
export function sizeAlong(x: Tensor, axis: number): Tensor {
  return reshape(sizesOf(x, axis, axis + 1), []);
}

/** 0, 1, … along one axis of `x`. */
export function positionsAlong(x: Tensor, axis: number): Tensor {
  return operator("Range", [integers(0), sizeAlong(x, axis), integers(1)], [x.shape[axis]]);
}

/** At most one dimension of `shape` may be a name, unless `sizes` gives them all at run time. */
export function reshape(x: Tensor, shape: Shape, sizes?: Tensor): Tensor {
  const target = sizes ?? integers(shape.map((size) => (typeof size === "number" ? size : -1)));
  return operator("Reshape", [x, target], shape, { gradient: (dy) => [[x, reshape(dy, x.shape, sizesOf(x))]] });
}

/** [..., C] → [rows, C] */
export function flatten(x: Tensor): Tensor {
  if (x.shape.length === 2) return x;
  const leading = x.shape.slice(0, -1);
  const rows = leading.every((size) => typeof size === "number") ? sizeOf(leading) : leading.join("*");
  return operator("Flatten", [x], [rows, ...x.shape.slice(-1)], {
    attributes: { axis: leading.length },
    gradient: (dy) => [[x, reshape(dy, x.shape, sizesOf(x))]],
  });
}

/** Undoes `flatten`: rows [R, C] take the leading axes of `like`. */
export function unflatten(rows: Tensor, like: Tensor): Tensor {
  if (like.shape.length === 2) return rows;
  const sizes = concat([sizesOf(like, 0, like.shape.length - 1), sizesOf(rows, 1)]);
  return reshape(rows, like.shape.with(-1, rows.shape[1]), sizes);
}

/** Inserts an axis of size 1. */
export function unsqueeze(x: Tensor, axis: number): Tensor {
  return operator("Unsqueeze", [x, integers([axis])], x.shape.toSpliced(axis, 0, 1), {
    gradient: (dy) => [[x, squeeze(dy, axis)]],
  });
}

/** Removes an axis of size 1. */
export function squeeze(x: Tensor, axis: number): Tensor {
  return operator("Squeeze", [x, integers([axis])], x.shape.toSpliced(axis, 1), {
    gradient: (dy) => [[x, unsqueeze(dy, axis)]],
  });
}

/** Axis i of the result is axis `order[i]` of `x`. */
export function transpose(x: Tensor, order: readonly number[] = [1, 0]): Tensor {
  const shape = order.map((axis) => x.shape[axis]);
  const inverse = order.map((_, axis) => order.indexOf(axis));
  return operator("Transpose", [x], shape, {
    attributes: { perm: order },
    gradient: (dy) => [[x, transpose(dy, inverse)]],
  });
}

/** Joins tensors along an axis of fixed size, by default the last. */
export function concat(parts: Tensor[], axis = parts[0].shape.length - 1): Tensor {
  const ends: number[] = [];
  for (const part of parts) ends.push((ends.at(-1) ?? 0) + Number(part.shape[axis]));
  return operator("Concat", parts, parts[0].shape.with(axis, ends[parts.length - 1]), {
    attributes: { axis },
    gradient: (dy) => parts.map((part, i): Contribution => [part, slice(dy, ends[i - 1] ?? 0, ends[i], axis)]),
  });
}

/** Positions `start` up to `end` of an axis of fixed size, by default the last. */
export function slice(x: Tensor, start: number, end: number, axis = x.shape.length - 1): Tensor {
  const bounds = [integers([start]), integers([end]), integers([axis])];
  return operator("Slice", [x, ...bounds], x.shape.with(axis, end - start), {
    gradient: (dy) => [[x, pad(dy, start, Number(x.shape[axis]) - end, axis)]],
  });
}

/** For the gradient that a split's part sends back, padded to the whole: the split, and the gradient unpadded. */
const partGradients = new WeakMap<Tensor, { operation: Operation; part: Tensor; dy: Tensor }>();

/** Cuts the last axis into equal parts. */
export function split(x: Tensor, count: number): Tensor[] {
  const width = widthOf(x) / count;
  const operation: Operation = {
    inputs: [x],
    outputs: [],
    write: ({ node, nameOf }) => node("Split", [nameOf(x)], { axis: -1, num_outputs: count }, count),
    gradient: (dy, part) => {
      const before = operation.outputs.indexOf(part) * width;
      const padded = pad(dy, before, widthOf(x) - before - width);
      partGradients.set(padded, { operation, part, dy });
      return [[x, padded]];
    },
  };
  operation.outputs = range(count).map(() => ({ shape: x.shape.with(-1, width), type: x.type, operation }));
  return operation.outputs;
}

/** Terms with the same sum: if they are the gradients of all the parts of a split, one concatenation. */
export function joinParts(terms: Tensor[]): Tensor[] {
  const sent = terms.map((term) => partGradients.get(term));
  const found = sent[0]?.operation.outputs.flatMap((part) => sent.find((each) => each?.part === part)?.dy ?? []);
  return found?.length === terms.length && found.length === sent[0]?.operation.outputs.length ? [concat(found)] : terms;
}

/** Adds zeros at both ends of an axis of fixed size, by default the last. */
export function pad(x: Tensor, before: number, after: number, axis = x.shape.length - 1): Tensor {
  const size = Number(x.shape[axis]);
  const inputs = [x, integers([before, after]), scalar(0), integers([axis])];
  return operator("Pad", inputs, x.shape.with(axis, before + size + after), {
    gradient: (dy) => [[x, slice(dy, before, before + size, axis)]],
  });
}

/** Zeros of the given shape, whose run-time sizes are `sizes`. */
export function zeros(shape: Shape, sizes: Tensor): Tensor {
  return operator("Expand", [scalar(0), sizes], shape);
}

export function broadcastLike(x: Tensor, like: Tensor): Tensor {
  return operator("Expand", [x, sizesOf(like)], like.shape, { gradient: (dy) => [[x, sumTo(dy, x.shape)]] });
}

/** The shape that NumPy's broadcasting gives. */
export function broadcastShape(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length);
  return range(rank).map((axis): Dimension => {
    const [m, n] = [a, b].map((shape) => shape[axis - rank + shape.length] ?? 1);
    if (m !== n && m !== 1 && n !== 1) throw new Error(`Shapes [${a}] and [${b}] do not broadcast`);
    return m === 1 ? n : m;
  });
}

/** Sums over the axes, and keeps them with size 1. */
function sumKeeping(x: Tensor, axes: readonly number[]): Tensor {
  if (axes.length === 0) return x;
  const shape = x.shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
  return operator("ReduceSum", [x, integers(axes)], shape, { gradient: (dy) => [[x, broadcastLike(dy, x)]] });
}

/** Sums over one axis, or over all. */
export function sum(x: Tensor, axis?: number): Tensor {
  return axis === undefined ? sumTo(x, []) : squeeze(sumKeeping(x, [axis]), axis);
}

/** Undoes broadcasting from `shape`, by summing. */
export function sumTo(x: Tensor, shape: Shape): Tensor {
  const added = x.shape.length - shape.length;
  const axes = range(x.shape.length).filter((axis) => x.shape[axis] !== 1 && (shape[axis - added] ?? 1) === 1);
  return range(added).reduce((summed) => squeeze(summed, 0), sumKeeping(x, axes));
}
