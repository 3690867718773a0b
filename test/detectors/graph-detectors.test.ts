import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { rowOf } from "../../src/base/matrix.ts";
import { createRandom, shuffled } from "../../src/base/random.ts";
import { labelsOf, subset } from "../../src/datasets/corpus.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { splitCorpus } from "../../src/datasets/splits.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";
import { learnVectors } from "../../src/detectors/learnt-vectors.ts";
import { scoreSamples, trainModel } from "../../src/detectors/model.ts";
import { loadModel, saveModel } from "../../src/detectors/model-folder.ts";
import { rocAuc } from "../../src/stats/scores.ts";
import { scratch } from "../scratch.ts";

const context = { threads: 1 };
const options = { preset: "standard", seed: 1, ...context } as const;
const load = (samples) => corpusOf("samples", samples, { analyses: ["tree", "graph"], ...context });
const generate = (name, size) => load(generateSamples({ name, size, complexity: 0, diversity: 0.05 }));

const corpus = await generate("own", 400);
const split = splitCorpus(corpus, { seed: 1 });
const data = { train: subset(corpus, split.train), validation: subset(corpus, split.validation) };
const unseen = await generate("unseen", 300);
const unseenAuc = (scores) => rocAuc(labelsOf(unseen), scores);

describe.each(["reveal", "c2v-bgru"] as const)("%s", async (detector) => {
  const model = await trainModel(detector, data, options);

  test("learns synthetic flaws, and scores alike after reloading and on two threads", async () => {
    const scores = await scoreSamples(model, unseen, context);
    expect(unseenAuc(scores)).toBeGreaterThanOrEqual(0.95);
    const folder = join(scratch(), "model");
    await saveModel(model, folder);
    const again = await scoreSamples(await loadModel(folder), unseen, { threads: 2 });
    for (const [row, score] of scores.entries()) expect(again[row]).toBeCloseTo(score, 5);
  });

  test("stays at chance with shuffled labels", async () => {
    const mixed = ({ words, entries }) => {
      const donors = shuffled(createRandom(1), entries);
      return { words, entries: entries.map((entry, i) => ({ ...entry, sample: donors[i].sample })) };
    };
    const shuffledData = { train: mixed(data.train), validation: mixed(data.validation) };
    const blind = await trainModel(detector, shuffledData, { ...options, epochs: 5 });
    expect(Math.abs(unseenAuc(await scoreSamples(blind, unseen, context)) - 0.5)).toBeLessThan(0.12);
  });

  test("is the same model for the same seed, also on two threads", async () => {
    const train = () => trainModel(detector, data, { ...options, threads: 2, epochs: 1 });
    expect(Buffer.compare((await train()).onnx, (await train()).onnx)).toBe(0);
  });

  test("learns from tokens alone where nothing was parsed", async () => {
    const bare = ({ words, entries }) => ({ words, entries: entries.map(({ tree, graph, ...entry }) => entry) });
    const fallback = await trainModel(
      detector,
      { train: bare(data.train), validation: bare(data.validation) },
      options,
    );
    expect(unseenAuc(await scoreSamples(fallback, bare(unseen), context))).toBeGreaterThan(0.9);
  });

  test("scores a very large function, a single token, no token and no entry", async () => {
    const body = range(3000).map((i) => `if (n > ${i}) total += a[${i}];`);
    const codes = [`int f(int *a, int n) { int total = 0;\n${body.join("\n")}\nreturn total; }`, "x"];
    const odd = await load(codes.map((code, i) => ({ id: String(i), code, label: 0 })));
    expect(odd.entries[0].graph.kinds.length).toBeGreaterThan(6000);
    odd.entries.push({ ...odd.entries[1], tokens: new Uint32Array() });
    const scores = await scoreSamples(model, odd, context);
    expect([...scores].map((score) => score >= 0 && score <= 1)).toEqual([true, true, true]);
    expect(await scoreSamples(model, subset(odd, []), context)).toHaveLength(0);
  });
});

test.each(["code2vec", "ggnn"] as const)("%s's vectors of unseen samples set the classes apart", async (name) => {
  const vectors = await learnVectors(name, data, unseen, options);
  expect(vectors.rows).toBe(unseen.entries.length);
  const signs = Array.from(labelsOf(unseen), (label) => 2 * label - 1);
  const rows = signs.map((_, row) => rowOf(vectors, row));
  const betweenMeans = range(vectors.columns).map((k) => rows.reduce((sum, row, i) => sum + signs[i] * row[k], 0));
  const projections = rows.map((row) => row.reduce((sum, value, k) => sum + value * betweenMeans[k], 0));
  expect(unseenAuc(projections)).toBeGreaterThan(0.9);
});
