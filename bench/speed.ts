/**
 * Each piece of work beside its Python peer, in alternation.
 * Usage: npm run bench -- DATA_FOLDER [steps,train,word2vec,tsne,features [ROUNDS]]
 */

import { join } from "node:path";
import { geometricMean } from "simple-statistics";
import { formatFixed } from "#dist/base/format.js";
import { textTable } from "#dist/cli/output.js";
import { bgru } from "#dist/detectors/bgru.js";
import { runCli } from "./cli.ts";
import { askPeer, inTemporaryFolder, type Race, race } from "./race.ts";
import { benchTrainingSteps } from "./training-steps.ts";
import { benchTsne } from "./tsne.ts";
import { benchWord2vec } from "./word2vec.ts";

const [folder, chosen, roundsText] = process.argv.slice(2);
if (!folder) throw new Error("Usage: npm run bench -- DATA_FOLDER [steps,train,word2vec,tsne,features [ROUNDS]]");
const rounds = Number(roundsText ?? 3);
const devign = join(folder, "devign");

function row(work: string, { ours, peer, peerThreads, ratio }: Race, quality = "", unit = "s"): string[] {
  return [
    work,
    quality,
    `${ours.toFixed(1)} ${unit}`,
    `${peer.toFixed(1)} ${unit}`,
    String(peerThreads),
    `${ratio.toFixed(2)}x`,
  ];
}

/** Whole processes on both sides, start-up included. Each gives its last answer. */
async function raceProcesses(
  args: string[],
  script: string,
  ...peerArgs: string[]
): Promise<{ timing: Race; ours: string; peer: number }> {
  const answers = { ours: "", peer: 0 };
  const runOurs = async (): Promise<void> => {
    answers.ours = (await runCli(...args, "--json")).stdout;
  };
  const runPeer = (threads: number): number => {
    const start = performance.now();
    answers.peer = askPeer(script, ...peerArgs, threads);
    return (performance.now() - start) / 1000;
  };
  return { timing: await race(runOurs, runPeer, rounds), ...answers };
}

const benchmarks: Record<string, () => Promise<string[][]>> = {
  async steps() {
    const results = await benchTrainingSteps(folder);
    const rows = results.map(({ detector, preset, ours, peer, ratio }) =>
      row(
        `Step of ${detector}, ${preset}`,
        { ours: ours.milliseconds, peer: peer.milliseconds, peerThreads: peer.threads, ratio },
        "",
        "ms",
      ),
    );
    const ratios = results.filter(({ detector }) => detector !== "bgru").map(({ ratio }) => ratio);
    return [...rows, ["Geometric mean of the paper's four", "", "", "", "", `${geometricMean(ratios).toFixed(2)}x`]];
  },
  train: () =>
    inTemporaryFolder(async (out) => {
      const { architecture, ...rest } = bgru.recipes.standard;
      const recipe = JSON.stringify({ ...rest, architecture: { ...architecture, cell: "GRU" } });
      const { timing, ours, peer } = await raceProcesses(["train", devign, "--out", out], "train.py", devign, recipe);
      return [row("train", timing, `AUC ${formatFixed(JSON.parse(ours).test.auc)} against ${formatFixed(peer)}`)];
    }),
  async word2vec() {
    const { ourLoss, peerLoss, ourAuc, peerAuc, ...timing } = await benchWord2vec(folder, { rounds });
    const quality = `loss ${formatFixed(ourLoss)} against ${formatFixed(peerLoss)}, AUC ${formatFixed(ourAuc)} against ${formatFixed(peerAuc)}`;
    return [row("word2vec", timing, quality)];
  },
  async tsne() {
    const { ourKl, peerKl, ...timing } = await benchTsne(folder, { rounds });
    return [row("t-SNE", timing, `KL ${formatFixed(ourKl)} against ${formatFixed(peerKl)}`)];
  },
  async features() {
    const { timing, ours, peer } = await raceProcesses(
      ["profile", devign, "--only", "features"],
      "features.py",
      devign,
    );
    return [
      row("Features", timing, `${JSON.parse(ours).datasets[0].distributions[0].count} functions against ${peer}`),
    ];
  },
};

for (const name of chosen?.split(",") ?? Object.keys(benchmarks)) {
  console.log(
    `${textTable([["Work", "Quality", "vulnassay", "Peer", "Its threads", "Ratio"], ...(await benchmarks[name]())], 2)}\n`,
  );
}
