/** Which models a study trains, and what each is tested on. */

import { range } from "../base/collections.ts";
import { unseenRows } from "../datasets/duplicates.ts";
import { matchParts, type Parts } from "../datasets/parts.ts";
import type { Granularity } from "../datasets/sample.ts";
import { splitCorpus } from "../datasets/splits.ts";
import { analysesFor, type DetectorName, sliceDetectors } from "../detectors/names.ts";
import { partOf, type Ref } from "../tasks/task.ts";
import type { Dataset, Datasets, TrainingSet } from "./datasets.ts";
import { type Arm, arms } from "./factors.ts";
import type { StudySettings } from "./options.ts";
import type { Plan, TaskOf } from "./plan.ts";
import type { TestKind, Variant } from "./results.ts";
import type { Runner } from "./runner.ts";
import { storedCorpus } from "./stored-corpus.ts";

/** A test set. */
export interface Target {
  kind: TestKind;
  dataset: Dataset;
  parts: Ref<Pick<Parts, "test">>;
  /** The rows that count, if not all: the others duplicate training data. */
  counted?: ReadonlySet<number>;
}

/** The data of one or more models: all but the choice of detector. */
export interface Setup {
  /** An arm is one subset of a controlled experiment. */
  variant: Variant | Arm;
  dataset: TrainingSet;
  seed: number;
  parts: Ref<Parts>;
  /** The share of the dataset that it uses, roughly. */
  share: number;
  targets: (Target & { baselines?: TaskOf<"score-baselines"> })[];
}

/** One model. */
export interface Trial {
  setup: Setup;
  detector: DetectorName;
  granularity: Granularity;
  /** One for each of the setup's targets. */
  scorings: TaskOf<"score">[];
  slices?: TaskOf<"judge-slices">;
}

export interface Experiments {
  trials: Trial[];
  cleanings: { dataset: TrainingSet; task: TaskOf<"clean"> }[];
  subsets: { dataset: TrainingSet; task: TaskOf<"subsets"> }[];
}

/** The one detector that measures what cleaning does. */
export function cleaningDetector({ detectors }: StudySettings): DetectorName {
  return detectors.includes("bgru") ? "bgru" : detectors[0];
}

/** A function has a dozen slices or so, and training meets four of them. */
const sliceCosts = { train: 3, score: 10 };

function describe({ variant, dataset, seed }: Omit<Setup, "targets">): string {
  const name = typeof variant === "string" ? variant : variant.name;
  return `${dataset.name}${name === "strict" ? "" : ` (${name})`}, seed ${seed}`;
}

function sizeOf({ kind, dataset }: Target): number {
  return dataset.size * (kind === "outside" ? 1 : 0.2);
}

function withBaselines(plan: Plan, setup: Setup): Setup {
  const { dataset, parts, seed } = setup;
  const label = `the baselines of ${describe(setup)}`;
  const fit = plan.add("fit-baselines", `Fit ${label}`, dataset.size, {
    corpus: storedCorpus(dataset.load),
    parts,
    seed,
  });
  const targets = setup.targets.map((target) => ({
    ...target,
    baselines: plan.add("score-baselines", `Test ${label} on ${target.dataset.name}`, sizeOf(target), {
      baselines: partOf(fit, "baselines"),
      corpus: storedCorpus(target.dataset.load),
      parts: target.parts,
    }),
  }));
  return { ...setup, targets };
}

function planTrial(
  plan: Plan,
  { preset, epochs }: StudySettings,
  setup: Setup,
  detector: DetectorName,
  granularity: Granularity,
): Trial {
  const { dataset, parts, seed } = setup;
  const analyses = analysesFor(detector, granularity);
  const corpus = storedCorpus(dataset.load, analyses);
  const sliced = granularity === "slice";
  const label = `${detector}${sliced ? " on slices" : ""} of ${describe(setup)}`;
  const size = dataset.size * setup.share * (sliced ? sliceCosts.train : 1);
  const training = plan.add("train", `Train ${label}`, size, {
    corpus,
    parts,
    detector,
    options: { preset, seed, granularity, epochs },
  });
  const model = partOf(training, "model");
  const scorings = setup.targets.map((target) =>
    plan.add("score", `Test ${label} on ${target.dataset.name}`, sizeOf(target) * (sliced ? sliceCosts.score : 1), {
      model,
      corpus: storedCorpus(target.dataset.load, analyses),
      parts: target.parts,
      seed,
    }),
  );
  const slices = sliced
    ? plan.add("judge-slices", `Test ${label} slice by slice`, dataset.size, { model, corpus, parts, seed })
    : undefined;
  return { setup, detector, granularity, scorings, slices };
}

export async function planExperiments(
  plan: Plan,
  { training, outside }: Datasets,
  settings: StudySettings,
  put: Runner["put"],
): Promise<Experiments> {
  const experiments: Experiments = { trials: [], cleanings: [], subsets: [] };
  const putParts = ({ train, validation, test }: Parts): Promise<Ref<Parts>> => put({ train, validation, test });
  const train = (setup: Setup, detectors: readonly DetectorName[], granularity: Granularity = "function"): void => {
    for (const detector of detectors) experiments.trials.push(planTrial(plan, settings, setup, detector, granularity));
  };
  const outsides: Target[] = [];
  if (outside) {
    const parts = await put({ test: range(outside.corpus.entries.length) });
    outsides.push({ kind: "outside", dataset: outside, parts, counted: new Set(outside.unseen) });
  }
  const unseenBy = training.map((a) => training.map((b) => new Set(a === b ? [] : unseenRows(b.corpus, [a.corpus]))));

  for (const [s, seed] of settings.seeds.entries()) {
    const strict = await Promise.all(training.map(({ splits }) => putParts(splits[s])));
    const matched = settings.match
      ? matchParts(
          training.map(({ corpus, splits }) => ({ corpus, parts: splits[s] })),
          seed,
        )
      : [];

    for (const [d, dataset] of training.entries()) {
      const own = (parts: Ref<Parts>): Target => ({ kind: "own", dataset, parts });
      const setupOf = (variant: Variant, parts: Ref<Parts>, others: Target[], share = 1): Setup =>
        withBaselines(plan, { variant, dataset, seed, parts, share, targets: [own(parts), ...others] });
      const crosses = training.flatMap((other, o): Target[] =>
        other === dataset ? [] : [{ kind: "cross", dataset: other, parts: strict[o], counted: unseenBy[d][o] }],
      );

      train(setupOf("strict", strict[d], [...crosses, ...outsides]), settings.detectors);
      if (!dataset.unsliceable) {
        train(
          setupOf("strict", strict[d], outsides),
          settings.detectors.filter((name) => sliceDetectors.includes(name)),
          "slice",
        );
      }
      if (settings.protocol === "paper") {
        const parts = await putParts(splitCorpus(dataset.corpus, { method: "random", seed }));
        train(
          setupOf(
            "paper",
            parts,
            outsides.map((target) => ({ ...target, counted: undefined })),
          ),
          settings.detectors,
        );
      }
      if (settings.match) {
        const share = matched[d].train.length / dataset.splits[s].train.length;
        train(setupOf("matched", await putParts(matched[d]), outsides, share), settings.detectors);
      }

      const source = { corpus: storedCorpus(dataset.load), parts: strict[d] };
      const cleaning = plan.add("clean", `Clean ${dataset.name}, seed ${seed}`, dataset.size, source);
      experiments.cleanings.push({ dataset, task: cleaning });
      if (outside) train(setupOf("cleaned", partOf(cleaning, "parts"), outsides), [cleaningDetector(settings)]);

      if (!settings.controlled) continue;
      const { size, detectors } = settings.controlled;
      const task = plan.add("subsets", `Draw subsets of ${dataset.name}, seed ${seed}`, dataset.size, {
        ...source,
        size,
        seed,
      });
      experiments.subsets.push({ dataset, task });
      const share = Math.min(1 / 3, size / dataset.splits[s].train.length);
      for (const arm of arms) {
        const parts = partOf(task, arm.name);
        train({ variant: arm, dataset, seed, parts, share, targets: [own(parts), ...outsides] }, detectors);
      }
    }
  }
  return experiments;
}
