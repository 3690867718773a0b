/** Pairs up the observations that bear on each claim. */

import { groupBy } from "../base/collections.ts";
import { type Entry, subset } from "../datasets/corpus.ts";
import { originGroups } from "../datasets/groups.ts";
import { withLocatedFlaws } from "../datasets/parts.ts";
import type { Provenance } from "../datasets/sample.ts";
import { labelsAndLengths } from "../detectors/evaluation.ts";
import { sliceDetectors } from "../detectors/names.ts";
import { drawGroups, type GroupDraws, type Resampled, resample } from "../stats/paired-effect.ts";
import { prepareAuc, prepareLengthMatchedAuc } from "../stats/scores.ts";
import {
  type Case,
  controlHypotheses,
  type Evidence,
  type FactorHypothesis,
  factorHypotheses,
  granularityHypothesis,
  type Hypothesis,
} from "./claims.ts";
import type { Dataset } from "./datasets.ts";
import { narrow, type Observation } from "./observations.ts";
import type { StudySettings } from "./options.ts";

/** Says whether an observation is of the first arm of a comparison, of the second, or of neither. */
type SideOf = (observation: Observation) => "first" | "second" | false;

/** Where a dataset tells nothing of origins, its copies of one function are still no independent evidence. */
function originOf({ sample, fingerprint }: Entry): Provenance {
  return sample.group || sample.pair || sample.commit || sample.cve ? sample : { group: fingerprint };
}

const bootstraps = new WeakMap<Dataset, { groups: Uint32Array; draws: GroupDraws }>();

/** Every observation on one dataset is resampled with the same draws, which pairs them across arms and seeds. */
function resampled(
  { target: { dataset }, rows, predictions }: Observation,
  metric: Hypothesis["metric"],
): Resampled | null {
  let bootstrap = bootstraps.get(dataset);
  if (!bootstrap) {
    const groups = originGroups(dataset.corpus.entries.map(originOf));
    bootstrap = { groups, draws: drawGroups(new Set(groups).size, dataset.name) };
    bootstraps.set(dataset, bootstrap);
  }
  const { groups, draws } = bootstrap;
  const { labels, lengths } = labelsAndLengths(subset(dataset.corpus, rows).entries);
  const scores = predictions.scores ?? predictions.calls;
  const auc = metric === "auc" ? prepareAuc(labels, scores) : prepareLengthMatchedAuc(labels, scores, lengths);
  return resample(
    auc,
    rows.map((row) => groups[row]),
    draws,
  );
}

/** A contrast for each dataset, detector and seed that has both sides on the test set. */
export function contrast(
  observations: Observation[],
  { test, metric }: Pick<Hypothesis, "test" | "metric">,
  sideOf: SideOf,
): Evidence {
  const relevant = observations.filter((observation) => observation.target.kind === test && sideOf(observation));
  const pairs = groupBy(relevant, ({ setup, detector }) => JSON.stringify([setup.dataset.name, detector, setup.seed]));
  return [...pairs.values()].flatMap((pair) => {
    if (pair.length < 2) return [];
    const [first, second] = (sideOf(pair[0]) === "first" ? pair : pair.toReversed()).map((arm) =>
      resampled(arm, metric),
    );
    const [{ setup, detector }] = pair;
    return first && second ? { dataset: setup.dataset.name, detector, seed: setup.seed, first, second } : [];
  });
}

/** Without the test samples of the kinds that no slice model could learn, since their flaws have no known lines. */
function onLocatedFlaws(observation: Observation): Observation {
  const { corpus } = observation.target.dataset;
  const located = new Set(withLocatedFlaws(corpus).entries);
  return narrow(observation, (row) => located.has(corpus.entries[row]));
}

function granularityCase(observations: Observation[]): Case {
  const compared = observations.filter(
    ({ setup, target, detector }) =>
      setup.variant === "strict" && target.kind === "own" && sliceDetectors.some((name) => name === detector),
  );
  const sideOf: SideOf = ({ trainedAt }) => (trainedAt === "slice" ? "first" : "second");
  const evidence = contrast(compared.map(onLocatedFlaws), granularityHypothesis, sideOf);
  return {
    hypothesis: granularityHypothesis,
    evidence,
    lack: "No dataset was trained on as both slices and functions.",
  };
}

function factorCase(hypothesis: FactorHypothesis, observations: Observation[], { controlled }: StudySettings): Case {
  const sideOf: SideOf = ({ setup: { variant } }) =>
    typeof variant !== "string" &&
    variant.condition === hypothesis.factor &&
    (variant.level === hypothesis.favours ? "first" : "second");
  const tested = observations.some(({ target }) => target.kind === hypothesis.test);
  const lack = !controlled
    ? "Only a controlled experiment can tell. Run with --controlled."
    : tested
      ? "The test samples are too few to compare."
      : "There is no outside set. Name one with --outside.";
  return { hypothesis, evidence: contrast(observations, hypothesis, sideOf), lack };
}

/** The paper's claims, and the random controls. */
export function casesOf(observations: Observation[], settings: StudySettings): Case[] {
  const controlled = [...factorHypotheses, ...controlHypotheses].map((each) =>
    factorCase(each, observations, settings),
  );
  return [granularityCase(observations), ...controlled];
}
