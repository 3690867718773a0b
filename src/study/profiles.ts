/** The characterisation of a study's datasets: its tasks, and their results. */

import { sum } from "simple-statistics";
import { type Plot, plotOf, profileOf } from "../characterize/profile.ts";
import { splitSizes } from "../datasets/parts.ts";
import { representationNeeds } from "../representations/names.ts";
import { partOf } from "../tasks/task.ts";
import type { Dataset, Datasets, TrainingSet } from "./datasets.ts";
import type { StudySettings } from "./options.ts";
import type { Plan } from "./plan.ts";
import type { StudyDataset } from "./results.ts";
import type { Runner } from "./runner.ts";
import { storedCorpus } from "./stored-corpus.ts";

export type CollectProfiles = (runner: Runner) => Promise<{ datasets: StudyDataset[]; plots: Plot[] }>;

/** Adds the tasks to the plan, and returns the function that gathers their results once they have run. */
export function planProfiles(plan: Plan, { training, outside }: Datasets, settings: StudySettings): CollectProfiles {
  const { preset, representations, seeds } = settings;
  const [seed] = seeds;
  const all: (Dataset | TrainingSet)[] = outside ? [...training, outside] : training;
  const corpora = all.map(({ load }) => storedCorpus(load));
  const shared = plan.add("word2vec", "Train the shared word2vec", sum(all.map(({ size }) => size)), { corpora, seed });

  const planned = all.map((dataset, i) => {
    const { name, size, load } = dataset;
    const geometries = representations
      .filter((representation) => representation === "word2vec" || dataset !== outside)
      .map((representation) =>
        plan.add("geometry", `Measure ${name} under ${representation}`, size, {
          corpus: storedCorpus(load, representationNeeds[representation]),
          representation: representation === "word2vec" ? partOf(shared, "word2vec") : representation,
          preset,
          seed,
        }),
      );
    const audit = plan.add("audit", `Audit ${name}`, size, {
      corpus: corpora[i],
      others: corpora.toSpliced(i, 1),
      seed,
    });
    return { dataset, geometries, audit };
  });

  return async ({ fetch }) => {
    const entropies = await fetch(partOf(shared, "entropies"));
    const datasets: StudyDataset[] = [];
    const plots: Plot[] = [];
    for (const [i, { dataset, ...tasks }] of planned.entries()) {
      const fetched = await Promise.all(tasks.geometries.map((task) => fetch(partOf(task, "geometry"))));
      const geometries = fetched.filter((geometry) => geometry !== undefined);
      const audit = await fetch(partOf(tasks.audit, "audit"));
      const splits = ("splits" in dataset ? dataset.splits : []).map((split, i) => ({
        seed: seeds[i],
        ...splitSizes(split),
      }));
      const profile = profileOf(dataset.corpus, { geometries, entropy: entropies?.[i], audit });
      datasets.push({
        ...profile,
        role: dataset === outside ? "outside" : "train",
        granularity: dataset.granularity,
        splits,
      });
      plots.push(...geometries.map((geometry) => plotOf(dataset.corpus, geometry)));
    }
    return { datasets, plots };
  };
}
