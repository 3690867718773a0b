/** A network's training graph, which gives the loss and every gradient in one run, and the weights that it moves. */

import { range } from "../base/collections.ts";
import { createRandom, type Random, randomIndex } from "../base/random.ts";
import { add, mean, mul, softplus, sub } from "./arithmetic.ts";
import { gradients } from "./autodiff.ts";
import { dropoutMasks } from "./layers.ts";
import type { Initialiser, Labelled, Network, Outputs, Scope, Weights } from "./network.ts";
import { toOnnx } from "./onnx.ts";
import { type OptimiserSettings, type RowGradient, type Slots, update } from "./optimisers.ts";
import { closeAll, openReplicas } from "./replicas.ts";
import { type Feed, type Feeds, openSession, type Session } from "./runtime.ts";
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

/** Threads take a part of the batch each. Past this many, the parts would take no less time. */
const mostParts = 8;

/** Each part needs a copy of the weights. In a larger network, threads share each operation instead. */
const mostCopiedWeights = 1_000_000;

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

/** The mean of weight · (log(1 + eᶻ) − label · z), plus the network's own penalty, times the share of the batch fed. */
function lossOf({ logit, penalty }: Outputs): Tensor {
  const crossEntropy = sub(softplus(logit), mul(input("labels", logit.shape), logit));
  const loss = mean(mul(input("labelWeights", logit.shape), crossEntropy));
  return mul(penalty ? add(loss, penalty) : loss, input("share", []));
}

function lossFeeds<Example>({ labels, classWeights = [1, 1] }: Batch<Example>, share: number, random: Random): Feeds {
  const draw = Int32Array.of(randomIndex(random, dropoutMasks), 1 + randomIndex(random, dropoutMasks - 1));
  return {
    labels: { data: Float32Array.from(labels), shape: [labels.length] },
    labelWeights: { data: Float32Array.from(labels, (label) => classWeights[label]), shape: [labels.length] },
    share: { data: Float32Array.of(share), shape: [] },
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

/** The sum of two gradients of one parameter. */
function addRows(a: RowGradient, b: RowGradient): RowGradient {
  const width = a.data.length / a.rows.length;
  const rows = [...a.rows];
  const placeOf = new Map(rows.map((row, place) => [row, place]));
  const places = b.rows.map((row) => placeOf.get(row) ?? rows.push(row) - 1);
  const data = rows.length === a.rows.length ? a.data : new Float32Array(rows.length * width);
  if (data !== a.data) data.set(a.data);
  for (let from = 0, i = 0; i < places.length; i++) {
    for (let to = places[i] * width, end = to + width; to < end; to++) data[to] += b.data[from++];
  }
  return { rows, data };
}

function addEvaluations(a: Evaluation, b: Evaluation): Evaluation {
  const sums = [...a.gradients].map(
    ([name, term]) => [name, addRows(term, b.gradients.get(name) as RowGradient)] as const,
  );
  return { loss: a.loss + b.loss, gradients: new Map(sums) };
}

/** Every `count`th example, from the one at `first`. */
function partOf<Example>(batch: Batch<Example>, first: number, count: number): Batch<Example> {
  const rows = range(batch.examples.length).filter((row) => row % count === first);
  return { ...batch, examples: rows.map((row) => batch.examples[row]), labels: rows.map((row) => batch.labels[row]) };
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
  const onnx = toOnnx({ loss, ...Object.fromEntries(outputs) });
  const weightCount = named.reduce((count, [, { ids, values }]) => count + (ids ? 0 : values.length), 0);
  const partCount = weightCount > mostCopiedWeights ? 1 : Math.min(threads, mostParts);
  const own = await openSession(onnx, { threads: partCount === 1 ? threads : 1 });
  // This thread's own session blocks it, so it gets its part last.
  const sessions = [...(await openReplicas(onnx, partCount - 1)), own];

  async function evaluatePart(
    session: Session,
    part: Batch<Example>,
    share: number,
    random: Random,
  ): Promise<Evaluation> {
    const feeds = { ...network.feed(part.examples, random), ...lossFeeds(part, share, random) };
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
  }

  let steps = 0;
  return {
    weights: new Map(named.map(([name, { values }]) => [name, values])),
    async evaluate(batch, random) {
      const size = batch.examples.length;
      const parts = sessions.slice(-size).map((session, i, { length }) => {
        const part = partOf(batch, i, length);
        return evaluatePart(session, part, part.examples.length / size, random);
      });
      return (await Promise.all(parts)).reduce(addEvaluations);
    },
    apply(evaluation, settings) {
      steps++;
      for (const [name, parameter] of named) {
        const gradient = evaluation.gradients.get(name);
        if (gradient && !settings.frozen?.includes(name)) update(parameter, gradient, settings, steps);
      }
    },
    close: () => closeAll(sessions),
  };
}
