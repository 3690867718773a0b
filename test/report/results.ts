import { compareFeatures } from "../../src/characterize/compare.ts";
import { exampleOf } from "../../src/characterize/finding.ts";
import { profileOf } from "../../src/characterize/profile.ts";
import { associate } from "../../src/study/associations.ts";
import { controlHypotheses, factorHypotheses, granularityHypothesis, verdictOf } from "../../src/study/claims.ts";
import { arms, factors } from "../../src/study/factors.ts";
import { settingsOf } from "../../src/study/options.ts";
import { metrics } from "../../src/study/results.ts";

export const hostile = `=cmd</script><img src=x onerror="alert('&')"> 5%_\\{$#}`;

function corpusOf(name, scale) {
  const entries = Array.from({ length: 12 }, (_, i) => {
    const [size, label] = [scale * (1 + i), i % 2];
    const code = `int f${i}(void) {\n  puts("${name}");\n}`;
    return {
      sample: { id: `${name}-${i}`, code, label, flawLines: label ? [2] : undefined, part: i < 4 ? name : "rest" },
      parse: "clean",
      features: { cyclomatic: size, essential: 1, lines: 3 * size, codeLines: size, countInput: 0, countOutput: i },
    };
  });
  const counts = { read: 13, kept: 12, vulnerable: 6, dropped: { empty: 1 } };
  return { name, fingerprint: `print${scale}`, counts, notes: [`Read ${name}.`], entries };
}

function measurementsOf({ name, entries }) {
  const distances = { dInter: 0.3, dIntra: 0.5, separation: 0.1, samples: 12, sampled: false, pValue: 0.005 };
  const similarity = ["tsne", "full"].map((space) => ({ representation: "word2vec", space, ...distances }));
  const examples = [exampleOf(entries[1].sample, `Repeats ${name}.`)];
  const finding = { check: "duplicates", severity: "warning", summary: name, explanation: "Run `clean`.", examples };
  return {
    geometries: [{ similarity, partSimilarity: [{ part: name, representation: "word2vec", ...distances }] }],
    entropy: { enInter: 2, enIntra: 3.5 },
    audit: { findings: [finding], quality: { uniqueness: 0.9, consistency: 1, completeness: null } },
  };
}

/** Every score is `mean`, give or take 0.02, except that MCC is its negative. */
export function estimates(mean) {
  const around = (centre) => ({ mean: centre, interval: [centre - 0.02, centre + 0.02] });
  return Object.fromEntries(metrics.map((metric) => [metric, around(metric === "mcc" ? -mean : mean)]));
}

/** A strict bgru scores 0.6 + 0.1 × its training set's place + 0.01 × its test set's. */
function summariesOf(names) {
  const baselines = { "always-vulnerable": estimates(0.5), length: estimates(0.55), "bag-of-tokens": estimates(0.65) };
  return names.slice(0, -1).flatMap((trainedOn, a) =>
    names.flatMap((testedOn, b) => {
      const test = a === b ? "own" : b === names.length - 1 ? "outside" : "cross";
      const model = (changes, score = 0.6 + 0.1 * a + 0.01 * b) => ({
        ...{ variant: "strict", trainedOn, testedOn, test, detector: "bgru" },
        ...{ trainedAt: "function", scoredAt: "function", seeds: 3, samples: 40, baselines },
        scores: estimates(score),
        flags: score < 0.65 ? [{ kind: "below-baseline", message: "It does not beat the bag." }] : [],
        roc: [0, 0.5, 1].map((rate) => [rate, rate ** (1 - score)]),
        ...changes,
      });
      const sliced = { detector: "sysevr", trainedAt: "slice" };
      return [model({}), model({ detector: "sysevr" }, 0.71)].concat(
        test === "cross" ? [] : model({ ...sliced, baselines: { ...baselines, "most-slices": estimates(0.58) } }, 0.74),
        test === "cross" ? [] : ["paper", "matched", "cleaned"].map((variant, i) => model({ variant }, 0.9 + i / 100)),
        test === "own" ? model({ ...sliced, scoredAt: "slice" }, 0.88) : [],
      );
    }),
  );
}

function claimsOf(hypotheses, names) {
  return hypotheses.map((hypothesis, i) => {
    const [effect, reach] = [
      [0.05, 0.02],
      [-0.04, 0.03],
      [0.001, 0.004],
      [0.02, 0.4],
    ][i % 4];
    const interval = [effect - reach, effect + reach];
    const cells = names.map((dataset) => ({ dataset, detector: "bgru", effect, interval }));
    return { ...hypothesis, verdict: verdictOf(interval), effect, interval, cells };
  });
}

/** Made-up results with every part present. The last name is the outside set. */
export function madeUpStudy(names = ["alpha", "beta", "gamma", "delta"]) {
  const corpora = names.map((name, i) => corpusOf(name, i + 1));
  const training = names.slice(0, -1);
  const datasets = corpora.map((corpus, i) => ({
    ...profileOf(corpus, measurementsOf(corpus)),
    role: i < training.length ? "train" : "outside",
    granularity: "function",
    splits: i < training.length ? [{ seed: 1, train: 8, validation: 1, test: 2, removed: { duplicate: 1 } }] : [],
  }));
  const summaries = summariesOf(names);
  const measures = Object.fromEntries(factors.map((factor) => [factor, 2]));
  const subsets = training.flatMap((dataset) => arms.map((arm) => ({ dataset, ...arm, samples: 4, measures })));
  const runs = subsets.flatMap((subset) =>
    [1, 2].map((seed) => ({ ...subset, seed, test: "own", scores: { auc: 0.6 + seed / 100 } })),
  );
  const choice = { dataset: names[0], reason: `Next is ${names[1]}.` };
  const results = {
    versions: { vulnassay: "1.2.3" },
    settings: settingsOf({ detectors: ["bgru", "sysevr"], controlled: true }),
    synthetic: false,
    datasets,
    comparisons: compareFeatures(corpora),
    summaries,
    controlled: { subsets, runs, controls: claimsOf(controlHypotheses, training) },
    claims: claimsOf([granularityHypothesis, ...factorHypotheses], training),
    associations: associate(datasets.slice(0, -1), summaries),
    advice: {
      datasets: [{ representation: "word2vec", detectors: ["bgru", "sysevr"], feasibility: choice, realWorld: choice }],
      cleaning: training.map((dataset) => ({
        ...{ dataset, removed: { duplicate: 2 }, detector: "bgru", outsideEffect: null },
        summary: "Cleaning removes 2 of 12 samples.",
      })),
    },
    skipped: [],
    failures: [],
  };
  const plots = corpora.map(({ name, entries }) => ({
    dataset: name,
    representation: "word2vec",
    points: entries.map(({ sample }, i) => ({ x: i / 11, y: (i % 4) / 3, sample })),
  }));
  return { results, plots };
}
