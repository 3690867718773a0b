/**
 * Recurrent layers over sequences [T, B, E] with int32 lengths [B]. Padding follows a sequence's last step in both
 * directions, so it cannot reach a real step, and only the read-outs need a mask.
 */

import { add, gate, greater, matmul, max, mul, sub, tanh } from "./arithmetic.ts";
import { gather, reverseSteps } from "./indexing.ts";
import { dense, weightMatrix } from "./layers.ts";
import type { Lookup, Scope } from "./network.ts";
import { scan } from "./scan.ts";
import { cast, concat, flatten, positionsAlong, sizeAlong, sizesOf, split, unsqueeze, zeros } from "./shapes.ts";
import { integers, type Tensor, widthOf } from "./tensor.ts";

export interface Cell {
  /** Groups of gates that share one product, with each gate's first bias. */
  groups: Record<string, readonly number[]>;
  stateCount: number;
  /** The next states, given each group's input term x·W + b and its recurrent term h·U. */
  step: (states: Tensor[], inputs: Tensor[], recurrent: Tensor[]) => Tensor[];
}

/** The reset gate applies after the product, as in PyTorch and Keras. */
export const gru: Cell = {
  groups: { gates: [0, 0], candidate: [0] },
  stateCount: 1,
  step([h], [xGates, xn], [hGates, hn]) {
    const [reset, update] = split(add(hGates, xGates), 2);
    const n = tanh(add(xn, gate(reset, hn)));
    return [add(n, gate(update, sub(h, n)))];
  },
};

export const lstm: Cell = {
  groups: { gates: [0, 1, 0, 0] },
  stateCount: 2,
  step([, c], [xGates], [hGates]) {
    const [input, forget, candidate, output] = split(add(hGates, xGates), 4);
    const next = add(gate(forget, c), gate(input, tanh(candidate)));
    return [gate(output, tanh(next)), next];
  },
};

export type Sequence = Tensor | Lookup;

export interface RecurrentLayer {
  name: string;
  cell: Cell;
  units: number;
}

/** Each group's input term, for any number of rows at once. */
export function inputTerms(scope: Scope, { name, cell, units }: RecurrentLayer, x: Tensor): Tensor[] {
  return Object.entries(cell.groups).map(([group, biases]) => dense(scope, `${name}.${group}`, x, units, biases));
}

/** One step of the cell, from states [B, H] and `inputTerms`. */
export function cellStep(scope: Scope, layer: RecurrentLayer, states: Tensor[], inputs: Tensor[]): Tensor[] {
  const { name, cell, units } = layer;
  const recurrent = Object.entries(cell.groups).map(([group, { length }]) =>
    matmul(states[0], weightMatrix(scope, `${name}.${group}.recurrent`, units, units, length)),
  );
  return cell.step(states, inputs, recurrent);
}

/**
 * [T, B, E] → [T, B, H]. A lookup's distinct rows are multiplied first, and each step gathers from the products,
 * unless that makes the rows to gather, and to sum on the way back, much wider.
 */
function recur(scope: Scope, layer: RecurrentLayer, x: Sequence): Tensor {
  const { cell, units } = layer;
  if ("rows" in x && units > 2 * widthOf(x.rows)) return recur(scope, layer, gather(x.rows, x.index));
  const [rows, steps] = "rows" in x ? [x.rows, x.index] : [x, x];
  const terms = inputTerms(scope, layer, rows);
  const start = zeros([steps.shape[1], units], concat([sizesOf(steps, 1, 2), integers([units])]));
  const initial = Array.from({ length: cell.stateCount }, () => start);
  return scan(initial, "rows" in x ? [x.index] : terms, (states, read) =>
    cellStep(scope, layer, states, "rows" in x ? terms.map((table) => gather(table, read[0])) : read),
  );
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
