/**
 * The detectors' test scores on real data, as means over seeds, beside the baselines'.
 * Usage: tsx bench/detectors.ts DATA_FOLDER [DATASET:DETECTOR ...]. SEEDS (default 3) and THREADS (1) may be set.
 */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mean } from "simple-statistics";
import { formatFixed } from "#dist/base/format.js";
import { type TrainResult, train } from "#dist/commands/train.js";
import { type DetectorName, detectorNames } from "#dist/detectors/names.js";

const [folder, ...asked] = process.argv.slice(2);
const runs = asked.length > 0 ? asked : [...detectorNames.map((name) => `devign:${name}`), "sysevr-slices:sysevr"];
const seeds = Number(process.env.SEEDS ?? 3);
const threads = Number(process.env.THREADS ?? 1);
const out = mkdtempSync(join(tmpdir(), "vulnassay-bench-"));

try {
  for (const run of runs) {
    const [dataset, detector] = run.split(":") as [string, DetectorName];
    const results: TrainResult[] = [];
    for (let seed = 1; seed <= seeds; seed++)
      results.push(await train(join(folder, dataset), { out, detector, seed, threads }));
    const rows = [detector, ...Object.keys(results[0].baselines)].map((name) => {
      const scores = results.map((result) => result.baselines[name] ?? result.test);
      const means = (["accuracy", "f1", "mcc", "auc"] as const).map((measure) => [
        measure,
        formatFixed(mean(scores.map((each) => each[measure] ?? Number.NaN))),
      ]);
      const aucBySeed = scores.map(({ auc }) => formatFixed(auc)).join(" ");
      return { dataset, name, ...Object.fromEntries(means), aucBySeed };
    });
    console.table(rows);
  }
} finally {
  rmSync(out, { recursive: true });
}
