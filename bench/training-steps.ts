/**
 * Training steps beside PyTorch's: the same networks and batches, in alternation, each at its best thread count.
 * Usage: tsx bench/training-steps.ts DATA_FOLDER [DETECTOR [PRESET]]
 */

import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { geometricMean, median } from "simple-statistics";
import { distinct, range } from "#dist/base/collections.js";
import { createRandom } from "#dist/base/random.js";
import { loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { createLearner } from "#dist/nn/learner.js";
import { type BenchedPreset, spreadBatches, type TrainingCase, trainingCases } from "./training-cases.ts";

export interface TrainingStepRow {
  detector: string;
  preset: BenchedPreset;
  /** Median milliseconds for one step, at the best thread count. */
  ours: Timing;
  peer: Timing;
  ratio: number;
}

interface Timing {
  milliseconds: number;
  threads: number;
}

/** A step at the published sizes takes seconds, so only the batch of median size is timed. */
const plans = { standard: { batches: 5, rounds: 7 }, paper: { batches: 1, rounds: 3 } };
const threadCounts = distinct([1, availableParallelism()]);

/** Sends the peer a line of JSON and awaits the milliseconds that it answers with. */
function startPeer(): { ask: (request: object) => Promise<number>; stop: () => void } {
  const script = fileURLToPath(new URL("peers/training-steps.py", import.meta.url));
  const child = spawn(process.env.PYTHON ?? "python3", ["-B", script], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const plain = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value;
  return {
    async ask(request) {
      child.stdin.write(`${JSON.stringify(request, plain)}\n`);
      const answer = await answers.next();
      if (answer.done) throw new Error("The PyTorch peer stopped. Set PYTHON to an interpreter that has torch.");
      return Number(answer.value);
    },
    stop: () => child.stdin.end(),
  };
}

/** The first round warms up. */
function bestOf(rounds: number[][]): Timing {
  const timings = threadCounts.map((threads, i) => ({ threads, milliseconds: median(rounds[i].slice(1)) }));
  return timings.reduce((best, timing) => (timing.milliseconds < best.milliseconds ? timing : best));
}

async function race(
  subject: TrainingCase,
  plan: (typeof plans)[BenchedPreset],
  ask: (request: object) => Promise<number>,
): Promise<{ ours: Timing; peer: Timing }> {
  const { network, schedule } = subject;
  const random = createRandom(1);
  const batches = spreadBatches(subject, plan.batches);
  const fed = batches.map(({ examples, labels }) => ({ feeds: network.feed(examples, random), labels }));
  await ask({ network: subject.peer, schedule, batches: fed });
  const learners = await Promise.all(threadCounts.map((threads) => createLearner(network, { seed: 1, threads })));
  const [ours, peer] = range(2).map(() => threadCounts.map((): number[] => []));
  for (let round = 0; round <= plan.rounds; round++) {
    for (const [i, learner] of learners.entries()) {
      const start = performance.now();
      for (const batch of batches) learner.apply(await learner.evaluate(batch, random), schedule);
      ours[i].push((performance.now() - start) / batches.length);
      peer[i].push((await ask({ threads: threadCounts[i] })) / batches.length);
    }
  }
  await Promise.all(learners.map((learner) => learner.close()));
  return { ours: bestOf(ours), peer: bestOf(peer) };
}

export async function benchTrainingSteps(
  dataFolder: string,
  detectors = Object.keys(trainingCases),
  presets: BenchedPreset[] = ["standard", "paper"],
): Promise<TrainingStepRow[]> {
  const corpus = await loadCorpus(parseDataset(join(dataFolder, "devign")), {
    analyses: ["tree", "graph"],
    limit: 2000,
  });
  const { ask, stop } = startPeer();
  try {
    const rows: TrainingStepRow[] = [];
    for (const preset of presets) {
      for (const detector of detectors) {
        const { ours, peer } = await race(trainingCases[detector](corpus, preset), plans[preset], ask);
        rows.push({ detector, preset, ours, peer, ratio: peer.milliseconds / ours.milliseconds });
      }
    }
    return rows;
  } finally {
    stop();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, detector, preset] = process.argv.slice(2);
  const rows = await benchTrainingSteps(folder, detector?.split(","), preset?.split(",") as BenchedPreset[]);
  const shown = ({ milliseconds, threads }: Timing): string => `${milliseconds.toFixed(1)} ms, ${threads} thread(s)`;
  console.table(
    rows.map((row) => ({ ...row, ours: shown(row.ours), peer: shown(row.peer), ratio: row.ratio.toFixed(2) })),
  );
  console.log(`Geometric mean: ${geometricMean(rows.map((row) => row.ratio)).toFixed(2)}x`);
}
