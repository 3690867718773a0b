/** The one training loop. */

import { type Context, threadsOf } from "../base/context.ts";
import { InputError } from "../base/errors.ts";
import { createRandom, type Random } from "../base/random.ts";
import { batchesBySize } from "./batches.ts";
import { exportNetwork, predict } from "./inference.ts";
import { createLearner, type Learner } from "./learner.ts";
import type { Labelled, Network, Weights } from "./network.ts";
import type { OptimiserSettings } from "./optimisers.ts";

export interface Schedule extends OptimiserSettings {
  batchSize: number;
  /** The most epochs. */
  epochs: number;
  /** Training stops after this many epochs without a gain on the validation data. */
  patience: number;
  /** The last share of the epochs, over which the learning rate falls linearly to zero. */
  cooldown?: number;
  /** The span, in epochs, of a moving average of the weights that is validated and kept in their place. */
  averaging?: number;
  /** The most threads that a step is long enough to keep busy. */
  mostThreads?: number;
}

export interface Lesson<Example> {
  /** The examples of one epoch. */
  train: (random: Random) => Labelled<Example>;
  /** Examples that are never trained on, and how good their probabilities are: higher is better, and 1 is perfect. */
  validation: Example[];
  merit: (probabilities: Float32Array) => number;
}

export interface Epoch {
  epoch: number;
  /** The mean over the epoch's batches. */
  loss: number;
  merit: number;
}

export interface Trained {
  /** Those of the best epoch. */
  weights: Weights;
  history: Epoch[];
}

type TrainOptions = Schedule & Context & { seed: number };

/** A gain smaller than this is kept, but does not renew the patience. */
const minGain = 1e-3;

/** Training ends after this many perfect epochs in a row. One may be luck, on a small validation set. */
const perfectEpochs = 3;

/** Averaging reads whole tables, so it is done only this often. */
const averagesPerEpoch = 32;

/** Weights under which both classes count equally, with a mean of 1. */
function classWeightsOf(labels: ArrayLike<number>): [number, number] {
  const positive = Array.from(labels).filter(Boolean).length / labels.length;
  return positive > 0 && positive < 1 ? [0.5 / (1 - positive), 0.5 / positive] : [1, 1];
}

function copyOf(weights: Weights): Weights {
  return new Map([...weights].map(([name, values]) => [name, values.slice()]));
}

/** An exponential moving average of the live weights, corrected for its start as Adam's moments are. */
function movingAverage(live: Weights, span: number): { weights: Weights; advance: (epochs: number) => void } {
  const pairs = [...live].map(([name, values]) => ({ name, values, average: values.slice() }));
  let elapsed = 0;
  return {
    weights: new Map(pairs.map(({ name, average }) => [name, average])),
    advance(epochs) {
      elapsed += epochs;
      const share = Math.expm1(-epochs / span) / Math.expm1(-elapsed / span);
      for (const { values, average } of pairs) {
        for (let i = 0; i < values.length; i++) average[i] += share * (values[i] - average[i]);
      }
    },
  };
}

/** The learning rate after `elapsed` epochs. */
function rateAt(elapsed: number, { learningRate, epochs, cooldown }: Schedule): number {
  return cooldown ? learningRate * Math.min(1, (1 - elapsed / epochs) / cooldown) : learningRate;
}

/** Takes a step for each batch of one epoch, calls `afterStep` with the count so far, and gives the mean loss. */
async function runEpoch<Example>(
  learner: Learner<Example>,
  { examples, labels, sizes }: Labelled<Example> & { sizes: number[] },
  options: TrainOptions & { epoch: number; random: Random },
  afterStep: (done: number, total: number) => void,
): Promise<number> {
  const classWeights = classWeightsOf(labels);
  const batches = batchesBySize(sizes, options.batchSize, options.random);
  let total = 0;
  for (const [step, rows] of batches.entries()) {
    const batch = { examples: rows.map((row) => examples[row]), labels: rows.map((row) => labels[row]), classWeights };
    const evaluation = await learner.evaluate(batch, options.random);
    if (!Number.isFinite(evaluation.loss)) {
      throw new InputError(`Training diverged: the loss became ${evaluation.loss}. Try another seed or preset.`);
    }
    learner.apply(evaluation, { ...options, learningRate: rateAt(options.epoch - 1 + step / batches.length, options) });
    total += evaluation.loss;
    afterStep(step + 1, batches.length);
  }
  return total / batches.length;
}

export async function trainNetwork<Example>(
  network: Network<Example>,
  lesson: Lesson<Example>,
  options: TrainOptions,
): Promise<Trained> {
  const threads = threadsOf(options);
  const { seed, mostThreads = threads } = options;
  const learner = await createLearner(network, { seed, threads: Math.min(threads, mostThreads) });
  try {
    const average = options.averaging ? movingAverage(learner.weights, options.averaging) : undefined;
    const judged = average?.weights ?? learner.weights;
    const history: Epoch[] = [];
    let best = { weights: judged, merit: Number.NEGATIVE_INFINITY };
    for (let epoch = 1, lastGain = 0; epoch <= options.epochs && epoch - lastGain <= options.patience; epoch++) {
      const random = createRandom(seed, "epoch", epoch);
      const data = lesson.train(random);
      const sizes = data.examples.map(network.sizeOf);
      const loss = await runEpoch(learner, { ...data, sizes }, { ...options, epoch, random }, (done, total) => {
        const interval = Math.ceil(total / averagesPerEpoch);
        if ((total - done) % interval === 0) average?.advance(interval / total);
        options.onProgress?.({ stage: `Training, epoch ${epoch} of at most ${options.epochs}`, done, total });
      });
      const probabilities = await predict(exportNetwork(network, judged), network, lesson.validation, { threads });
      const merit = lesson.merit(probabilities);
      history.push({ epoch, loss, merit });
      if (merit >= best.merit + minGain) lastGain = epoch;
      if (merit >= best.merit) best = { weights: copyOf(judged), merit };
      if (history.length - history.findLastIndex((past) => past.merit < 1) > perfectEpochs) break;
    }
    return { weights: best.weights, history };
  } finally {
    await learner.close();
  }
}
