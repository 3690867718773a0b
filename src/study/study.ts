/** A study from start to end: read, plan, run, conclude. */

import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { version } from "../base/paths.ts";
import { compareFeatures } from "../characterize/compare.ts";
import type { Plot } from "../characterize/profile.ts";
import { sourcesOf } from "../datasets/source-list.ts";
import { conclude } from "./conclusions.ts";
import { prepareDatasets } from "./datasets.ts";
import { importPredictions } from "./observations.ts";
import { type CheckedOptions, settingsOf } from "./options.ts";
import { createPlan } from "./plan.ts";
import { planProfiles } from "./profiles.ts";
import { savePredictions, saveSplits } from "./records.ts";
import { formatVersion, type StudyResults } from "./results.ts";
import { openRunner, type RunnerOptions } from "./runner.ts";
import { planExperiments } from "./trials.ts";

export async function runStudy(
  options: CheckedOptions & RunnerOptions & { synthetic: boolean },
): Promise<{ results: StudyResults; plots: Plot[] }> {
  const started = performance.now();
  const settings = settingsOf(options);
  const { out, cache = join(out, "cache") } = options;
  const all = await sourcesOf(options.train.concat(options.outside ?? []), {
    columns: options.columns,
    outputs: [out, cache],
  });
  const sources = { train: all.slice(0, options.train.length), outside: all.at(options.train.length) };
  const runner = await openRunner(resolve(cache), options);

  const datasets = await prepareDatasets(sources, settings, runner);
  await saveSplits(out, datasets, settings.seeds);
  const plan = createPlan(settings.taskThreads);
  const collectProfiles = planProfiles(plan, datasets, settings);
  const experiments = await planExperiments(plan, datasets, settings, runner.put);
  const imports = await importPredictions(options.predictions, experiments.trials, runner);
  await runner.run("Tasks", plan.tasks);

  options.onProgress?.({ stage: "Weighing the evidence", done: 0, total: 1 });
  const { datasets: profiles, plots } = await collectProfiles(runner);
  const { observations, ...conclusions } = await conclude({ experiments, imports, profiles, settings, runner });
  await savePredictions(out, observations);
  const corpora = [...datasets.training, datasets.outside].flatMap((dataset) => dataset?.corpus ?? []);
  const results: StudyResults = {
    formatVersion,
    versions: {
      vulnassay: version,
      node: process.versions.node,
      onnxruntime: createRequire(import.meta.url)("onnxruntime-node/package.json").version,
    },
    settings,
    synthetic: options.synthetic,
    note: options.note,
    datasets: profiles,
    comparisons: compareFeatures(corpora),
    ...conclusions,
    skipped: datasets.training.flatMap(({ name, unsliceable: reason }) =>
      reason ? { what: `Slices of ${name}`, reason } : [],
    ),
    failures: runner.failures(),
    timings: {
      seconds: (performance.now() - started) / 1000,
      tasksRun: runner.count("done"),
      tasksReused: runner.count("reused"),
    },
  };
  return { results, plots };
}
