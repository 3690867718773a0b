/**
 * Recurrent layers over sequences [T, B, E] with int32 lengths [B]. Padding follows a sequence's last step in both
 * directions, so it cannot reach a real step, and only the read-outs need a mask.
 */

import { add, greater, matmul, max, mul, sigmoid, sub, tanh } from "./arithmetic.ts";
import { gather, reverseSteps } from "./indexing.ts";
import { dense, weightMatrix } from "./layers.ts";
import type { Lookup, Scope } from "./network.ts";
import { scan } from "./scan.ts";
import { cast, concat, flatten, positionsAlong, sizeAlong, sizesOf, unflatten, unsqueeze, zeros } from "./shapes.ts";
import { integers, type Tensor, widthOf } from "./tensor.ts";

export interface Cell {
  /** Each gate's name and first bias. */
  gates: Record<string, number>;
  stateCount: number;
  /** The next states, given each gate's input term x·W + b and its recurrent term h·U. */
  step: (states: Tensor[], inputs: Tensor[], recurrent: Tensor[]) => Tensor[];
}

/** The reset gate applies after the product, as in PyTorch and Keras. */
export const gru: Cell = {
  gates: { reset: 0, update: 0, candidate: 0 },
  stateCount: 1,
  step([h], [xr, xz, xn], [hr, hz, hn]) {
    const n = tanh(add(xn, mul(sigmoid(add(hr, xr)), hn)));
    return [add(n, mul(sigmoid(add(hz, xz)), sub(h, n)))];
  },
};

export const lstm: Cell = {
  gates: { input: 0, forget: 1, candidate: 0, output: 0 },
  stateCount: 2,
  step([, c], inputs, recurrent) {
    const [i, f, g, o] = inputs.map((x, gate) => add(recurrent[gate], x));
    const next = add(mul(sigmoid(f), c), mul(sigmoid(i), tanh(g)));
    return [mul(sigmoid(o), tanh(next)), next];
  },
};

export type Sequence = Tensor | Lookup;

export interface RecurrentLayer {
  name: string;
  cell: Cell;
  units: number;
}

/**
 * Each gate's input term, for any number of steps at once. A lookup's distinct rows are multiplied before they are
 * gathered, unless that makes the rows to gather, and to sum on the way back, much wider.
 */
export function inputTerms(scope: Scope, { name, cell, units }: RecurrentLayer, sequence: Sequence): Tensor[] {
  const wide = "rows" in sequence && units > 2 * widthOf(sequence.rows);
  const x = wide ? gather(sequence.rows, sequence.index) : sequence;
  const rows = "rows" in x ? x.rows : flatten(x);
  return Object.entries(cell.gates).map(([gate, bias]) => {
    const terms = dense(scope, `${name}.${gate}`, rows, units, bias);
    return "rows" in x ? gather(terms, x.index) : unflatten(terms, x);
  });
}

/** One step of the cell, from states [B, H] and `inputTerms`. */
export function cellStep(scope: Scope, layer: RecurrentLayer, states: Tensor[], inputs: Tensor[]): Tensor[] {
  const { name, cell, units } = layer;
  const weights = Object.keys(cell.gates).map((gate) => weightMatrix(scope, `${name}.${gate}.recurrent`, units, units));
  const recurrent = weights.map((weight) => matmul(states[0], weight));
  return cell.step(states, inputs, recurrent);
}

/** [T, B, E] → [T, B, H] */
function recur(scope: Scope, layer: RecurrentLayer, x: Sequence): Tensor {
  const terms = inputTerms(scope, layer, x);
  const start = zeros(terms[0].shape.slice(1), sizesOf(terms[0], 1));
  const initial = Array.from({ length: layer.cell.stateCount }, () => start);
  return scan(initial, terms, (states, inputs) => cellStep(scope, layer, states, inputs));
}

/** The states [T, B, H] of the forward and the backward direction, each in the order in which it read. */
export type Directions = [forward: Tensor, backward: Tensor];

export function bidirectional(scope: Scope, layer: RecurrentLayer, x: Sequence, lengths: Tensor): Directions {
  const reversed = "rows" in x ? { ...x, index: reverseSteps(x.index, lengths) } : reverseSteps(x, lengths);
  return [
    recur(scope, { ...layer, name: `${layer.name}.forward` }, x),
    recur(scope, { ...layer, name: `${layer.name}.backward` }, reversed),
  ];
}

/** Both directions' states at each position, for a further layer: [T, B, 2H]. */
export function alignedStates([forward, backward]: Directions, lengths: Tensor): Tensor {
  return concat([forward, reverseSteps(backward, lengths)]);
}

/** Each direction's state after its last real step: [B, 2H]. */
export function finalStates(directions: Directions, lengths: Tensor): Tensor {
  const last = sub(cast(lengths, "int64"), integers(1));
  const rows = add(mul(last, sizeAlong(lengths, 0)), positionsAlong(lengths, 0));
  return concat(directions.map((states) => gather(flatten(states), rows)));
}

/** For x [T, B, ...]: 0 at real steps, and at padding a number too low to count in a maximum or a softmax. [T, B, 1] */
export function paddingBias(x: Tensor, lengths: Tensor): Tensor {
  const real = greater(cast(lengths, "int64"), unsqueeze(positionsAlong(x, 0), 1));
  return unsqueeze(mul(sub(real, 1), 1e9), 2);
}

/** Each unit's highest state over the real steps: [B, 2H]. */
export function maxStates(directions: Directions, lengths: Tensor): Tensor {
  const bias = paddingBias(directions[0], lengths);
  return concat(directions.map((states) => max(add(states, bias), 0)));
}
