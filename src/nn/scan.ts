/**
 * The one loop operator, and backpropagation through time for any step function.
 *
 * The gradient of a loop is a second loop that runs the step's gradient from the last step to the first. Two rules keep
 * both loops short: what does not vary with the step is computed once before the loop, and a weight's gradient is one
 * product after it.
 */

import { range } from "../base/collections.ts";
import { addAll } from "./arithmetic.ts";
import { backpropagate, totalGradient } from "./autodiff.ts";
import { sum } from "./shapes.ts";
import type { Contribution, Dimension, Operation, Shape, Tensor, Writer } from "./tensor.ts";

interface LoopDefinition {
  steps: Dimension;
  initial: Tensor[];
  /** Variables that hold the states before a step, and the tensors that replace them. */
  states: Tensor[];
  next: Tensor[];
  /** The sequence of which a tensor of the body is one step, if it is. */
  sequenceOf: (tensor: Tensor) => Tensor | undefined;
  reverse: boolean;
}

class Loop implements Operation {
  /** The final states, then the stacked tensors. */
  readonly outputs: Tensor[];
  private readonly definition: LoopDefinition;
  private readonly varying = new Map<Tensor, boolean>();
  /** Step → sequence, for what the loop reads and for what it writes. */
  private readonly read = new Map<Tensor, Tensor>();
  private readonly written = new Map<Tensor, Tensor>();
  /** What the body takes from outside the loop. */
  private readonly captured = new Set<Tensor>();

  constructor(definition: LoopDefinition) {
    this.definition = definition;
    this.outputs = definition.states.map(({ shape }) => ({ shape, type: "float32", operation: this }));
    for (const state of definition.states) this.varying.set(state, true);
    this.include(definition.next);
  }

  get inputs(): Tensor[] {
    return [...this.definition.initial, ...this.read.values(), ...this.captured];
  }

  /** The values that a tensor of the body takes, step by step. */
  stack(tensor: Tensor): Tensor {
    const known = this.definition.sequenceOf(tensor) ?? this.written.get(tensor);
    if (known) return known;
    this.include([tensor]);
    const stacked: Tensor = { shape: [this.definition.steps, ...tensor.shape], type: tensor.type, operation: this };
    this.written.set(tensor, stacked);
    this.outputs.push(stacked);
    return stacked;
  }

  private include(tensors: Tensor[]): void {
    for (const tensor of tensors) if (!this.varies(tensor)) this.captured.add(tensor);
  }

  private varies(tensor: Tensor): boolean {
    const known = this.varying.get(tensor);
    if (known !== undefined) return known;
    const sequence = this.definition.sequenceOf(tensor);
    const inputs = sequence ? [] : (tensor.operation?.inputs ?? []);
    const varies = sequence !== undefined || inputs.some((input) => this.varies(input));
    if (sequence) this.read.set(tensor, sequence);
    if (varies) this.include(inputs);
    this.varying.set(tensor, varies);
    return varies;
  }

  write({ nameOf, node }: Writer): string[] {
    const { initial, states, next, reverse } = this.definition;
    const directions = (count: number): number[] => range(count).map(() => Number(reverse));
    for (const tensor of this.captured) nameOf(tensor);
    const attributes = {
      body: { variables: [...states, ...this.read.keys()], results: [...next, ...this.written.keys()] },
      num_scan_inputs: this.read.size,
      scan_input_directions: directions(this.read.size),
      scan_output_directions: directions(this.written.size),
    };
    return node("Scan", [...initial, ...this.read.values()].map(nameOf), attributes, this.outputs.length);
  }

  /** Only the stack of the first state leaves `scan`, so `dy` is its gradient. */
  gradient(dy: Tensor, _y: Tensor, wanted: (input: Tensor) => boolean): Contribution[] {
    const { steps, initial, states, next } = this.definition;
    const carried = states.map(({ shape }) => variable(shape));
    const fromOutside = variable(next[0].shape);
    const seeds = next.map((state, i): Contribution => [state, carried[i]]);
    const read = [...this.read].filter(([, sequence]) => wanted(sequence));
    const weights = [...this.captured].filter(wanted);
    const sources = [...states, ...read.map(([step]) => step), ...weights];
    const terms = backpropagate([...seeds, [next[0], fromOutside]], sources);
    const termsOf = (source: Tensor): Tensor[] => terms[sources.indexOf(source)];

    const backward = new Loop({
      steps,
      initial: initial.map((state) => totalGradient([], state)),
      states: carried,
      next: states.map((state) => totalGradient(termsOf(state), state)),
      sequenceOf: (tensor) => (tensor === fromOutside ? dy : this.varying.get(tensor) ? this.stack(tensor) : undefined),
      reverse: true,
    });
    return [
      ...initial.map((state, i): Contribution => [state, backward.outputs[i]]),
      ...read.map(([step, sequence]): Contribution => [sequence, backward.stack(addAll(termsOf(step)))]),
      ...weights.flatMap((weight) => termsOf(weight).map((term): Contribution => [weight, backward.total(term)])),
    ];
  }

  /** The sum of a tensor of the body over all steps. */
  private total(tensor: Tensor): Tensor {
    return tensor.operation?.sumOverSteps?.((input) => this.stack(input)) ?? sum(this.stack(tensor), 0);
  }
}

function variable(shape: Shape): Tensor {
  return { shape, type: "float32" };
}

/** Runs `step` along the first axis of the sequences, and gives the first state after each step: [T, ...]. */
export function scan(
  initial: Tensor[],
  sequences: Tensor[],
  step: (states: Tensor[], inputs: Tensor[]) => Tensor[],
): Tensor {
  const states = initial.map(({ shape }) => variable(shape));
  const inputs = sequences.map(({ shape, type }): Tensor => ({ shape: shape.slice(1), type }));
  const next = step(states, inputs);
  const sequenceOf = (tensor: Tensor): Tensor | undefined => sequences[inputs.indexOf(tensor)];
  return new Loop({ steps: sequences[0].shape[0], initial, states, next, sequenceOf, reverse: false }).stack(next[0]);
}
