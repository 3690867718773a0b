/** How every detector's network is fitted: a schedule scaled to the data, and early stopping on validation AUC. */

import { createRandom } from "../base/random.ts";
import type { Labelled, Network } from "../nn/network.ts";
import { type Lesson, type Schedule, type Trained, trainNetwork } from "../nn/train.ts";
import { rocAuc } from "../stats/scores.ts";
import type { FitOptions } from "./detector.ts";

const smallestBatch = 16;
const stepsPerEpoch = 64;
/** In examples seen: how long a run may always go on, and how long it waits for a gain. */
const allowance = { run: 10_000, patience: 3200 };
const mostEpochs = 40;

/** Learning takes a number of steps, not of epochs, so little data gets smaller batches and more epochs. */
function scaleToData(schedule: Schedule, examples: number): Schedule {
  const epochsOf = (seen: number): number => Math.min(mostEpochs, Math.round(seen / examples));
  return {
    ...schedule,
    batchSize: Math.min(schedule.batchSize, Math.max(smallestBatch, Math.round(examples / stepsPerEpoch))),
    epochs: Math.max(schedule.epochs, epochsOf(allowance.run)),
    patience: Math.max(schedule.patience, epochsOf(allowance.patience)),
  };
}

/** Trains to the schedule, which the `paper` preset takes as published and the others scale to the data. */
export function fitNetwork<Example>(
  network: Network<Example>,
  { train, validation }: { train: Lesson<Example>["train"]; validation: Labelled<Example> },
  schedule: Schedule,
  { preset, epochs = Number.POSITIVE_INFINITY, ...options }: FitOptions,
): Promise<Trained> {
  const scaled = preset === "paper" ? schedule : scaleToData(schedule, train(createRandom(options.seed)).labels.length);
  const merit = (probabilities: Float32Array): number => rocAuc(validation.labels, probabilities) ?? 0.5;
  const lesson = { train, validation: validation.examples, merit };
  return trainNetwork(network, lesson, { ...options, ...scaled, epochs: Math.min(epochs, scaled.epochs) });
}
