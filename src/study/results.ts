/** results.json. docs/results-format.md describes it for readers. */

import type { FeatureComparison } from "../characterize/compare.ts";
import type { DatasetProfile } from "../characterize/profile.ts";
import type { SplitSizes } from "../datasets/parts.ts";
import type { Granularity } from "../datasets/sample.ts";
import type { Flag } from "../detectors/baselines.ts";
import type { FullScores } from "../detectors/evaluation.ts";
import type { Estimate, Interval } from "../stats/intervals.ts";
import type { RocPoint } from "../stats/scores.ts";
import type { Condition, Factor, Level } from "./factors.ts";
import type { StudySettings } from "./options.ts";

export const formatVersion = 1;

export interface StudyResults {
  formatVersion: number;
  /** The version of vulnassay, and of what else decides the numbers. */
  versions: Record<string, string>;
  settings: StudySettings;
  /** The datasets are generated, not real. */
  synthetic: boolean;
  /** The `note` option: a caveat for readers. */
  note?: string;
  datasets: StudyDataset[];
  comparisons: FeatureComparison[];
  /** The strict protocol on all the training data: one per model and test set. */
  runs: Run[];
  /** The same, under the paper's protocol, at matched size, or on cleaned data. */
  variantRuns: Run[];
  /** Means over seeds, of runs, variant runs and baselines. */
  summaries: Summary[];
  /** Null without --controlled. */
  controlled: Controlled | null;
  claims: Claim[];
  associations: Associations;
  advice: Advice;
  /** Parts of the study that do not apply to this data. */
  skipped: { what: string; reason: string }[];
  failures: { task: string; message: string }[];
  timings: { seconds: number; tasksRun: number; tasksReused: number };
}

export interface StudyDataset extends DatasetProfile {
  role: "train" | "outside";
  /** What its samples are. */
  granularity: Granularity;
  /** The sizes of each seed's split, and the rows left out of it by reason. Empty for the outside set. */
  splits: ({ seed: number } & SplitSizes)[];
}

/** The training set's own test part, another training set's test part, or the outside set. */
export type TestKind = "own" | "cross" | "outside";

export type Variant = "strict" | "paper" | "matched" | "cleaned";

/** Which model, on which test set. */
export interface Cell {
  variant: Variant;
  trainedOn: string;
  testedOn: string;
  test: TestKind;
  detector: string;
  trainedAt: Granularity;
  scoredAt: Granularity;
}

export interface Run extends Cell {
  seed: number;
  scores: FullScores;
  /** On the same test samples. A slice model scored on functions also has "most-slices": the highest of random scores. */
  baselines: Record<string, FullScores>;
  flags: Flag[];
  /** These two are null for imported predictions. */
  threshold: number | null;
  trainingSamples: number | null;
  /** Test samples left out because they duplicate training data. */
  duplicatesRemoved: number;
}

export const metrics = ["accuracy", "precision", "recall", "f1", "mcc", "auc", "prAuc", "lengthMatchedAuc"] as const;
export type Metric = (typeof metrics)[number];

/** Each with a 95% interval over seeds. */
export type Estimates = Record<Metric, Estimate | null>;

export interface Summary extends Cell {
  seeds: number;
  /** Means over seeds. */
  samples: number;
  trainingSamples: number | null;
  scores: Estimates;
  baselines: Record<string, Estimates>;
  /** What is wrong with the mean scores, or with any seed's predictions. */
  flags: Flag[];
  /** The mean true positive rate at fixed false positive rates. */
  roc: RocPoint[];
}

export interface Controlled {
  /** How far each factor moved, and what moved with it: every factor's value in each subset, as a mean over seeds. */
  subsets: {
    dataset: string;
    condition: Condition;
    level: Level;
    samples: number;
    vulnerable: number;
    measures: Record<Factor, number | null>;
  }[];
  runs: {
    dataset: string;
    detector: string;
    condition: Condition;
    level: Level;
    seed: number;
    test: "own" | "outside";
    scores: FullScores;
  }[];
  /** The difference between two random subsets, estimated like the claims. It should be inconclusive or negligible. */
  controls: Claim[];
}

export type Verdict = "supported" | "contradicted" | "negligible" | "inconclusive";

export interface Claim {
  /** "granularity", or a factor and a test set, as in "separation-own". */
  id: string;
  statement: string;
  factor: Condition | "granularity";
  test: "own" | "outside";
  metric: "auc" | "lengthMatchedAuc";
  verdict: Verdict;
  /** A difference in AUC. Positive is the direction that the paper claims. */
  effect: number | null;
  /** 95%, corrected for the number of claims. */
  interval: Interval | null;
  /** Why there is no effect or no interval. */
  reason?: string;
  /** The effect for each dataset and detector, with plain 95% intervals. */
  cells: { dataset: string; detector: string; effect: number; interval: Interval | null }[];
}

export interface Associations {
  /** What so few datasets can and cannot show. */
  caveat: string;
  rows: {
    characteristic: string;
    test: "own" | "outside";
    /** A detector, or "all" for the mean AUC of all of them. */
    detector: string;
    /** Spearman's correlation across the training sets. */
    rho: number | null;
    points: { dataset: string; value: number; auc: number }[];
  }[];
}

export interface Recommendation {
  dataset: string;
  /** The measurements behind the choice, and how firm it is. */
  reason: string;
}

export interface Advice {
  datasets: {
    representation: string;
    detectors: string[];
    /** For a first check that a detector can learn at all. */
    feasibility: Recommendation | null;
    /** For tuning a detector for the real world. */
    realWorld: Recommendation | null;
  }[];
  cleaning: {
    dataset: string;
    /** What `clean` would remove from the whole dataset, by reason. */
    removed: Record<string, number>;
    detector: string;
    /** Length-matched AUC on the outside set after training on the cleaned rows, less that before. */
    outsideEffect: Estimate | null;
    summary: string;
  }[];
}
