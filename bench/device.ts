/**
 * The GPU beside one CPU core on a batch of median size: a training step, scoring, and how far their numbers differ.
 * Usage: tsx bench/device.ts DATASET [DETECTOR [PRESET]]
 */

import { median } from "simple-statistics";
import { createRandom } from "#dist/base/random.js";
import { loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { exportNetwork } from "#dist/nn/inference.js";
import { createLearner } from "#dist/nn/learner.js";
import { type Machine, openSession } from "#dist/nn/runtime.js";
import { type BenchedPreset, spreadBatches, type TrainingCase, trainingCases } from "./training-cases.ts";

const [dataset, detectors = Object.keys(trainingCases).join(), presets = "standard,paper"] = process.argv.slice(2);

/** The result, and the median milliseconds of three calls after one that warms up. */
async function timed<T>(work: () => Promise<T>): Promise<[result: T, milliseconds: number]> {
  const result = await work();
  const times: number[] = [];
  while (times.length < 3) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return [result, Math.round(median(times))];
}

async function measure(
  subject: TrainingCase,
  machine: Machine,
): Promise<{ gradients: number[]; scores: number[]; step: number; scoring: number }> {
  const { network } = subject;
  const [batch] = spreadBatches(subject, 1);
  const learner = await createLearner(network, { seed: 1, ...machine });
  const session = await openSession(exportNetwork(network, learner.weights), machine);
  const [{ gradients }, step] = await timed(() => learner.evaluate(batch, createRandom(1)));
  const [{ probability }, scoring] = await timed(() => session.run(network.feed(batch.examples)));
  await Promise.all([learner.close(), session.close()]);
  const all = [...gradients.values()].flatMap(({ data }) => [...data]);
  return { gradients: all, scores: [...probability], step, scoring };
}

/** ‖a − b‖ / ‖a‖ */
function difference(a: number[], b: number[]): string {
  const squares = (values: number[]): number => values.reduce((sum, value) => sum + value ** 2, 0);
  return Math.sqrt(squares(a.map((value, i) => value - b[i])) / squares(a)).toExponential(0);
}

const corpus = await loadCorpus(parseDataset(dataset), { analyses: ["tree", "graph"], limit: 1500 });
for (const preset of presets.split(",") as BenchedPreset[]) {
  for (const detector of detectors.split(",")) {
    const subject = trainingCases[detector](corpus, preset);
    const cpu = await measure(subject, { threads: 1 });
    const gpu = await measure(subject, { threads: 1, device: "gpu" });
    console.log(
      `${detector}, ${preset}: step ${cpu.step} ms on the CPU and ${gpu.step} on the GPU; scoring ${cpu.scoring} and ${gpu.scoring};`,
      `gradients differ by ${difference(cpu.gradients, gpu.gradients)}, scores by ${difference(cpu.scores, gpu.scores)}`,
    );
  }
}
