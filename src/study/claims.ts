/** The paper's claims, in the directions that its abstract gives, and the rule that decides them. */

import { groupBy } from "../base/collections.ts";
import type { Interval } from "../stats/intervals.ts";
import { type Contrast, pairedEffect, typicalVariances } from "../stats/paired-effect.ts";
import { type Factor, factors, type Level } from "./factors.ts";
import type { Claim, Verdict } from "./results.ts";

export type Hypothesis = Pick<Claim, "id" | "statement" | "factor" | "test" | "metric">;

/** `favours` is the level whose model should score higher. */
export type FactorHypothesis = Hypothesis & { factor: Exclude<Claim["factor"], "granularity">; favours: Level };

/** In each contrast, `first` is the arm that the hypothesis favours. */
export type Evidence = (Contrast & { detector: string })[];

export const granularityHypothesis: Hypothesis = {
  id: "granularity",
  statement: "Training on slices beats training on whole functions",
  factor: "granularity",
  test: "own",
  metric: "lengthMatchedAuc",
};

const wording: Record<Factor, Record<Level, string>> = {
  separation: { low: "Classes that are more alike", high: "Better separated classes" },
  spread: { low: "More uniform classes", high: "More varied classes" },
  length: { low: "Shorter functions", high: "Longer functions" },
  cyclomatic: { low: "Functions with fewer branches", high: "Functions with more branches" },
  essential: { low: "Better structured functions", high: "Less structured functions" },
  inputs: { low: "Functions with fewer inputs", high: "Functions with more inputs" },
  outputs: { low: "Functions with fewer outputs", high: "Functions with more outputs" },
};

const tests = ["own", "outside"] as const;
const testWording = { own: "on the dataset's own test set", outside: "on an outside dataset" };

/** Easy data, which is separated, uniform and simple, should help on its own test set, and hard data elsewhere. */
export const factorHypotheses: FactorHypothesis[] = factors.flatMap((factor) =>
  tests.map((test): FactorHypothesis => {
    const favours = (factor === "separation") === (test === "own") ? "high" : "low";
    const statement = `${wording[factor][favours]} help ${testWording[test]}`;
    const metric = factor === "length" ? "auc" : "lengthMatchedAuc";
    return { id: `${factor}-${test}`, statement, factor, test, metric, favours };
  }),
);

export const controlHypotheses: FactorHypothesis[] = tests.map((test) => ({
  id: `random-${test}`,
  statement: `One random subset beats another ${testWording[test]}`,
  factor: "random",
  test,
  metric: "lengthMatchedAuc",
  favours: "high",
}));

/** A difference in AUC that nobody would act on. */
const negligible = 0.01;

export function verdictOf(interval: Interval | null): Verdict {
  if (!interval) return "inconclusive";
  const [low, high] = interval;
  if (low > 0) return "supported";
  if (high < 0) return "contradicted";
  return low >= -negligible && high <= negligible ? "negligible" : "inconclusive";
}

export interface Case {
  hypothesis: Hypothesis;
  evidence: Evidence;
  /** What to say if there is no evidence. */
  lack: string;
}

function claimOf({ hypothesis, evidence, lack }: Case, alpha: number, typical?: Map<string, number>): Claim {
  const { id, statement, factor, test, metric } = hypothesis;
  const pooled = pairedEffect(evidence, alpha, typical);
  const interval = pooled?.interval ?? null;
  const cells = [...groupBy(evidence, ({ dataset, detector }) => `${detector} ${dataset}`).values()].flatMap(
    (alike) => {
      const [{ dataset, detector }] = alike;
      const cell = pairedEffect(alike, 0.05, typical);
      return cell ? { dataset, detector, effect: cell.mean, interval: cell.interval } : [];
    },
  );
  const reason = pooled ? "One seed cannot show how much training varies. Run with --seeds 3." : lack;
  const outcome = { verdict: verdictOf(interval), effect: pooled?.mean ?? null, interval };
  return { id, statement, factor, test, metric, ...outcome, ...(!interval && { reason }), cells };
}

/**
 * Decides the cases as one family: the claims that have evidence share the 5% risk of a false verdict (Bonferroni).
 * The controlled experiments on one kind of test set are alike in design, so together they show how much seeds vary.
 */
export function decide(cases: Case[]): Claim[] {
  const claims = cases.filter(({ hypothesis, evidence }) => hypothesis.factor !== "random" && evidence.length > 0);
  const designOf = ({ hypothesis: { factor, test } }: Case): string => (factor === "granularity" ? factor : test);
  const designs = groupBy(cases, designOf);
  return cases.map((each) => {
    const alike = designs.get(designOf(each)) ?? [];
    return claimOf(each, 0.05 / Math.max(1, claims.length), typicalVariances(alike.map(({ evidence }) => evidence)));
  });
}
