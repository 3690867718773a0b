import { mean } from "simple-statistics";
import { expect, test } from "vitest";
import { groupBy } from "../../src/base/collections.ts";
import { lex } from "../../src/code/lexer.ts";
import { isGiveAway } from "../../src/code/normalise.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { demoDatasets, generateSamples } from "../../src/datasets/synthetic/generate.ts";
import { fitBaselines } from "../../src/detectors/baselines.ts";
import { judgeBaselines } from "../../src/detectors/evaluation.ts";
import { rocAuc } from "../../src/stats/scores.ts";

test("a seed fixes the samples, and the options fix their numbers", () => {
  const options = { size: 101, vulnerableShare: 0.3, pairedShare: 0.2 };
  const samples = generateSamples(options);
  expect(generateSamples(options)).toEqual(samples);
  expect(generateSamples({ ...options, seed: 2 })).not.toEqual(samples);
  expect(new Set(samples.map(({ id }) => id)).size).toBe(101);
  expect(samples.filter(({ label }) => label === 1)).toHaveLength(30);
  expect(samples.filter(({ pair }) => pair)).toHaveLength(12);
});

test("every form of every flaw parses cleanly and lies in a slice", async () => {
  const samples = ["systems", "application"].flatMap((style) =>
    generateSamples({ size: 100, diversity: 1, complexity: 0.5, vulnerableShare: 1, style, name: style }),
  );
  const { entries } = await corpusOf("toy", samples, { analyses: ["slices"] });
  const faulty = entries.filter(({ parse, slices }) => parse !== "clean" || !slices.slices.some((s) => s.label === 1));
  expect(faulty.map(({ sample }) => sample.code)).toEqual([]);
  expect(groupBy(samples, ({ cwe }) => cwe[0]).size).toBe(5);
});

test("neither names, length nor layout give the label away, and few samples are duplicates", async () => {
  const samples = generateSamples({ size: 2000 });
  const { entries, words } = await corpusOf("toy", samples, { threads: 1 });
  expect(samples.slice(0, 200).flatMap(({ code }) => lex(code).filter((token) => isGiveAway(token.text)))).toEqual([]);
  expect(words).not.toContain("masked_name");
  const labels = samples.map(({ label }) => label);
  for (const measure of [
    (e) => e.tokens.length,
    (e) => e.sample.code.length,
    (e) => e.sample.code.split("\n").length,
  ]) {
    expect(Math.abs(rocAuc(labels, entries.map(measure)) - 0.5)).toBeLessThan(0.04);
  }
  expect(new Set(entries.map((entry) => entry.fingerprint)).size).toBeGreaterThan(1990);
});

test("a bag of tokens learns the default data", async () => {
  const load = (name, size) => corpusOf(name, generateSamples({ name, size }));
  const [train, validation, unseen] = [await load("a", 700), await load("b", 100), await load("c", 400)];
  const scores = judgeBaselines(fitBaselines({ train, validation }, 1), unseen);
  expect(scores["bag-of-tokens"].auc).toBeGreaterThanOrEqual(0.95);
});

test("complexity raises every feature, and diversity the vocabulary", async () => {
  const load = (options) => corpusOf("toy", generateSamples({ size: 60, ...options }), { analyses: ["features"] });
  const [low, high] = [await load({ complexity: 0 }), await load({ complexity: 1 })];
  for (const name of ["cyclomatic", "essential", "lines", "countInput", "countOutput"]) {
    const [a, b] = [low, high].map(({ entries }) => mean(entries.map((entry) => entry.features[name])));
    expect(b, name).toBeGreaterThan(1.2 * a);
  }
  expect((await load({ diversity: 1 })).words.length).toBeGreaterThan(
    1.5 * (await load({ diversity: 0 })).words.length,
  );
});

test("the demo's datasets share no function", () => {
  const { train, outside } = demoDatasets(1);
  const codes = [...train, outside].map(({ samples }) => new Set(samples.map(({ code }) => code)));
  expect(new Set(codes.flatMap((set) => [...set])).size).toBe(codes.reduce((count, set) => count + set.size, 0));
});
