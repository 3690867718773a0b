/** A network's training graph, which gives the loss and every gradient in one run, and the weights that it moves. */

import { range } from "../base/collections.ts";
import { createRandom, type Random, randomIndex } from "../base/random.ts";
import { add, mean, mul, softplus, sub } from "./arithmetic.ts";
import { gradients } from "./autodiff.ts";
import { dropoutMasks } from "./layers.ts";
import type { Initialiser, Labelled, Network, Outputs, Scope, Weights } from "./network.ts";
import { type OptimiserSettings, type RowGradient, type Slots, update } from "./optimisers.ts";
import { compile, type Feed, type Feeds } from "./runtime.ts";
import { input, type Shape, sizeOf, type Tensor } from "./tensor.ts";

interface Parameter extends Slots {
  shape: readonly number[];
  tensor: Tensor;
  /** For a table: the input that indexes it. */
  ids?: string;
}

export interface Batch<Example> extends Labelled<Example> {
  /** The weights of labels 0 and 1 in the loss. Default: equal. */
  classWeights?: readonly [number, number];
}

export interface Evaluation {
  loss: number;
  gradients: Map<string, RowGradient>;
}

export interface Learner<Example> {
  /** The live values: `apply` changes them, and so may the caller. */
  weights: Weights;
  evaluate: (batch: Batch<Example>, random: Random) => Promise<Evaluation>;
  apply: (evaluation: Evaluation, settings: OptimiserSettings) => void;
  close: () => Promise<void>;
}

function trainingScope(parameters: Map<string, Parameter>, seed: number): Scope {
  const declare = (name: string, shape: readonly number[], initialiser: Initialiser, ids?: string): Tensor => {
    const known = parameters.get(name);
    if (known) return known.tensor;
    const size = sizeOf(shape);
    const fed: Shape = ids ? [`${name}.rows`, shape[1]] : shape;
    const tensor = input(`parameter:${name}`, fed);
    const values = initialiser(size, createRandom(seed, "parameter", name));
    parameters.set(name, { shape, tensor, ids, values, first: new Float32Array(size), second: new Float32Array(size) });
    return tensor;
  };
  return {
    training: true,
    parameter: (name, shape, initialiser) => declare(name, shape, initialiser),
    embedding: (name, shape, initialiser, ids) => ({ rows: declare(name, shape, initialiser, ids.input), index: ids }),
  };
}

/** The mean of weight · (log(1 + eᶻ) − label · z), plus the network's own penalty. */
function lossOf({ logit, penalty }: Outputs): Tensor {
  const crossEntropy = sub(softplus(logit), mul(input("labels", logit.shape), logit));
  const loss = mean(mul(input("labelWeights", logit.shape), crossEntropy));
  return penalty ? add(loss, penalty) : loss;
}

function lossFeeds<Example>({ labels, classWeights = [1, 1] }: Batch<Example>, random: Random): Feeds {
  const draw = Int32Array.of(randomIndex(random, dropoutMasks), 1 + randomIndex(random, dropoutMasks - 1));
  return {
    labels: { data: Float32Array.from(labels), shape: [labels.length] },
    labelWeights: { data: Float32Array.from(labels, (label) => classWeights[label]), shape: [labels.length] },
    dropout: { data: draw, shape: [2] },
  };
}

/** The rows of a table that `ids` use, their values, and the ids as positions among them. */
function usedRows(
  { values, shape: [height, width] }: Parameter,
  ids: Feed,
): { rows: number[]; table: Feed; ids: Feed } {
  const rows: number[] = [];
  const placeOf = new Int32Array(height);
  const places = new Int32Array(ids.data.length);
  for (let i = 0; i < places.length; i++) {
    const id = ids.data[i];
    placeOf[id] ||= rows.push(id);
    places[i] = placeOf[id] - 1;
  }
  const data = new Float32Array(rows.length * width);
  for (const i of range(rows.length)) data.set(values.subarray(rows[i] * width, (rows[i] + 1) * width), i * width);
  return { rows, table: { data, shape: [rows.length, width] }, ids: { data: places, shape: ids.shape } };
}

export async function createLearner<Example>(
  network: Network<Example>,
  { seed, threads }: { seed: number; threads: number },
): Promise<Learner<Example>> {
  const parameters = new Map<string, Parameter>();
  const loss = lossOf(network.forward(trainingScope(parameters, seed)));
  const named = [...parameters];
  const tensors = named.map(([, { tensor }]) => tensor);
  const outputs = gradients(loss, tensors).map((gradient, i) => [`gradient:${named[i][0]}`, gradient]);
  const session = await compile({ loss, ...Object.fromEntries(outputs) }, threads);
  let steps = 0;
  return {
    weights: new Map(named.map(([name, { values }]) => [name, values])),
    async evaluate(batch, random) {
      const feeds = { ...network.feed(batch.examples, random), ...lossFeeds(batch, random) };
      const rows = named.map(([name, parameter]) => {
        feeds[`parameter:${name}`] = { data: parameter.values, shape: parameter.shape };
        if (!parameter.ids) return [0];
        const used = usedRows(parameter, feeds[parameter.ids]);
        feeds[`parameter:${name}`] = used.table;
        feeds[parameter.ids] = used.ids;
        return used.rows;
      });
      const results = await session.run(feeds);
      const found = named.map(([name], i) => [name, { rows: rows[i], data: results[`gradient:${name}`] }] as const);
      return { loss: results.loss[0], gradients: new Map(found) };
    },
    apply(evaluation, settings) {
      steps++;
      for (const [name, parameter] of named) {
        const gradient = evaluation.gradients.get(name);
        if (gradient && !settings.frozen?.includes(name)) update(parameter, gradient, settings, steps);
      }
    },
    close: session.close,
  };
}
