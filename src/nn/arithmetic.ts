/** Arithmetic operators, each with its gradient. Binary ones broadcast as in NumPy. */

import {
  broadcastShape,
  cast,
  flatten,
  joinParts,
  sizeAlong,
  squeeze,
  sum,
  sumTo,
  transpose,
  unflatten,
  unsqueeze,
} from "./shapes.ts";
import { integers, operator, scalar, type Tensor } from "./tensor.ts";

type Operand = Tensor | number;
type Binary = (a: Operand, b: Operand) => Tensor;
type Unary = (x: Tensor) => Tensor;

function tensorOf(operand: Operand): Tensor {
  return typeof operand === "number" ? scalar(operand) : operand;
}

function binary(name: string, gradients: (dy: Tensor, a: Tensor, b: Tensor) => [Tensor, Tensor]): Binary {
  return (left, right) => {
    const operands = [tensorOf(left), tensorOf(right)];
    const [a, b] = operands;
    return operator(name, operands, broadcastShape(a.shape, b.shape), {
      gradient: (dy) => gradients(dy, a, b).map((term, i) => [operands[i], sumTo(term, operands[i].shape)]),
    });
  };
}

function unary(name: string, gradient: (dy: Tensor, x: Tensor, y: Tensor) => Tensor): Unary {
  return (x) => operator(name, [x], x.shape, { gradient: (dy, y) => [[x, gradient(dy, x, y)]] });
}

/** 1 where the comparison holds, else 0. */
function comparison(name: string): Binary {
  return (left, right) => {
    const [a, b] = [tensorOf(left), tensorOf(right)];
    return cast(operator(name, [a, b], broadcastShape(a.shape, b.shape), { type: "bool" }), "float32");
  };
}

export const add: Binary = binary("Add", (dy) => [dy, dy]);
export const sub: Binary = binary("Sub", (dy) => [dy, neg(dy)]);
export const mul: Binary = binary("Mul", (dy, a, b) => [mul(dy, b), mul(dy, a)]);
export const div: Binary = binary("Div", (dy, a, b) => [div(dy, b), neg(div(mul(dy, a), mul(b, b)))]);

export const equal: Binary = comparison("Equal");
export const greater: Binary = comparison("Greater");

export const abs: Unary = unary("Abs", (dy, x) => mul(dy, operator("Sign", [x], x.shape)));
export const exp: Unary = unary("Exp", (dy, _, y) => mul(dy, y));
export const sqrt: Unary = unary("Sqrt", (dy, _, y) => div(dy, mul(y, 2)));
export const tanh: Unary = unary("Tanh", (dy, _, y) => mul(dy, sub(1, mul(y, y))));
export const sigmoid: Unary = unary("Sigmoid", (dy, _, y) => mul(mul(dy, y), sub(1, y)));
export const relu: Unary = unary("Relu", (dy, _, y) => mul(dy, greater(y, 0)));
/** log(1 + eˣ) */
export const softplus: Unary = unary("Softplus", (dy, x) => mul(dy, sigmoid(x)));

/** y = σ(x) · a. Its gradient, (dy − da) · y for x, takes fewer operations than the chain of the two. */
export function gate(x: Tensor, a: Tensor): Tensor {
  const opening = sigmoid(x);
  return operator("Mul", [opening, a], a.shape, {
    gradient: (dy, y) => {
      const da = mul(dy, opening);
      return [
        [a, da],
        [x, mul(sub(dy, da), y)],
      ];
    },
  });
}

const negations = new WeakMap<Tensor, Tensor>();

function neg(x: Tensor): Tensor {
  const negated = operator("Neg", [x], x.shape);
  negations.set(negated, x);
  return negated;
}

/** The sum of a gradient's terms. Adding a negation is one subtraction. */
export function addAll(terms: Tensor[]): Tensor {
  return joinParts(terms).reduce((total, term) => {
    const negated = negations.get(term);
    return negated ? sub(total, negated) : add(total, term);
  });
}

/** The mean over one axis. */
export function mean(x: Tensor, axis = 0): Tensor {
  return div(sum(x, axis), cast(sizeAlong(x, axis), "float32"));
}

/** The maximum over one axis. Equal maxima share the gradient. */
export function max(x: Tensor, axis: number): Tensor {
  const kept = operator("ReduceMax", [x, integers([axis])], x.shape.with(axis, 1), {
    gradient: (dy, y) => {
      const winners = equal(x, y);
      return [[x, mul(winners, div(dy, sumTo(winners, y.shape)))]];
    },
  });
  return squeeze(kept, axis);
}

export function softmax(x: Tensor, axis: number): Tensor {
  return operator("Softmax", [x], x.shape, {
    attributes: { axis },
    gradient: (dy, y) => [[x, mul(y, sub(dy, unsqueeze(sum(mul(dy, y), axis), axis)))]],
  });
}

/** x [..., K] · w [K, N] → [..., N] */
export function matmul(x: Tensor, w: Tensor): Tensor {
  if (x.shape.at(-1) !== w.shape[0]) throw new Error(`Shapes [${x.shape}] and [${w.shape}] do not multiply`);
  if (x.shape.length !== 2) return unflatten(matmul(flatten(x), w), x);
  return operator("MatMul", [x, w], [x.shape[0], w.shape[1]], {
    gradient: (dy) => [
      [x, matmul(dy, transpose(w))],
      [w, sumOfOuterProducts(x, dy)],
    ],
  });
}

/** aᵀ · b over all leading axes. Summed over a loop's steps it is the same product with one axis more. */
function sumOfOuterProducts(a: Tensor, b: Tensor): Tensor {
  return operator("Gemm", [flatten(a), flatten(b)], [...a.shape.slice(-1), ...b.shape.slice(-1)], {
    attributes: { transA: 1 },
    sumOverSteps: (stack) => sumOfOuterProducts(stack(a), stack(b)),
  });
}
