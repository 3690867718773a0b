import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createRandom, shuffled } from "../../src/base/random.ts";
import { labelsOf, type Subset, subset } from "../../src/datasets/corpus.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { splitCorpus } from "../../src/datasets/splits.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";
import { labelledSlices, scoreEntries, scoreSamples, scoreSlices, trainModel } from "../../src/detectors/model.ts";
import { loadModel, saveModel } from "../../src/detectors/model-folder.ts";
import { rocAuc } from "../../src/stats/scores.ts";
import { scratch } from "../scratch.ts";

const context = { threads: 1 };
const options = { preset: "standard", seed: 1, ...context } as const;
const simple = { complexity: 0, diversity: 0.05 };
const load = (name: string, size: number) =>
  corpusOf(name, generateSamples({ name, size, ...simple }), { analyses: ["slices"], ...context });

const corpus = await load("own", 400);
const split = splitCorpus(corpus, { seed: 1 });
const data = { train: subset(corpus, split.train), validation: subset(corpus, split.validation) };
/** Another corpus, so its words have other ids. */
const unseen = await load("unseen", 300);
const aucOn = (subset: Subset, scores: Float32Array) => rocAuc(labelsOf(subset), scores) ?? Number.NaN;
const brief = await trainModel("bgru", data, { ...options, epochs: 1 });

describe("training", () => {
  test.each(["bgru", "vuldeepecker", "sysevr"] as const)("%s learns synthetic flaws", async (detector) => {
    const model = await trainModel(detector, data, options);
    expect(aucOn(unseen, await scoreSamples(model, unseen, context))).toBeGreaterThanOrEqual(0.95);
  });

  test.each(["bgru", "vuldeepecker", "sysevr"] as const)("with shuffled labels %s stays at chance", async (name) => {
    const mixed = ({ words, entries }: Subset) => {
      const labels = shuffled(createRandom(1), entries);
      return { words, entries: entries.map((entry, i) => ({ ...entry, sample: labels[i].sample })) };
    };
    const model = await trainModel(
      name,
      { train: mixed(data.train), validation: mixed(data.validation) },
      { ...options, epochs: 5 },
    );
    expect(Math.abs(aucOn(unseen, await scoreSamples(model, unseen, context)) - 0.5)).toBeLessThan(0.12);
  });

  test("a seed fixes the model, and another seed changes it", async () => {
    const again = await trainModel("bgru", data, { ...options, epochs: 1 });
    expect(Buffer.compare(again.onnx, brief.onnx)).toBe(0);
    expect(again.history).toHaveLength(1);
    expect((await trainModel("bgru", data, { ...options, seed: 2, epochs: 1 })).history).not.toEqual(brief.history);
  });

  test("the vocabulary holds only words of the training part", () => {
    const trained = new Set(data.train.entries.flatMap(({ tokens }) => Array.from(tokens, (id) => corpus.words[id])));
    expect((brief.vocabulary as string[]).filter((word) => !trained.has(word))).toEqual(["<padding>", "<unknown>"]);
  });

  test("a slice model scores a function by its highest slice, or whole if it has none", async () => {
    const model = await trainModel("sysevr", data, { ...options, granularity: "slice" });
    const { samples, slices = [] } = await scoreEntries(model, unseen, context);
    const sliced = labelledSlices(unseen, slices);
    expect(rocAuc(sliced.labels, sliced.scores)).toBeGreaterThan(0.9);
    const row = slices.findIndex(({ length }) => length > 1);
    expect(samples[row]).toBe(Math.max(...slices[row]));

    const bare = { words: unseen.words, entries: [{ ...unseen.entries[row], slices: undefined }] };
    const whole = { ...model, options: { ...model.options, granularity: "function" as const } };
    expect(await scoreSamples(model, bare, context)).toEqual(await scoreSamples(whole, bare, context));
  });

  test("what cannot be trained or scored is refused with its cause", async () => {
    const safe = { words: corpus.words, entries: data.validation.entries.filter(({ sample }) => sample.label === 0) };
    await expect(trainModel("bgru", { ...data, validation: safe }, options)).rejects.toThrow(
      "The validation data has no vulnerable sample",
    );
    await expect(trainModel("bgru", data, { ...options, granularity: "slice" })).rejects.toThrow(
      "For slices, use sysevr",
    );
    await expect(trainModel("bgru", data, { ...options, epochs: 0 })).rejects.toThrow("Cannot train for 0 epochs");
    await expect(scoreSlices({ ...brief, detector: "reveal" }, unseen)).rejects.toThrow("does not score slices");
  });

  test("an empty subset and an entry without tokens are scored", async () => {
    expect(await scoreSamples(brief, subset(unseen, []), context)).toHaveLength(0);
    const empty = { words: [], entries: [{ ...unseen.entries[0], tokens: new Uint32Array() }] };
    expect((await scoreSamples(brief, empty, context))[0]).toBeGreaterThan(0);
  });
});

describe("a model folder", () => {
  async function saved() {
    const folder = join(scratch(), "model");
    await saveModel(brief, folder);
    return folder;
  }

  test("gives back the same model and the same scores, also after it is replaced", async () => {
    const folder = await saved();
    const tested = { ...brief, test: brief.validation };
    await saveModel(tested, folder);
    const loaded = await loadModel(folder);
    expect(readdirSync(folder)).toEqual(["model.json", "model.onnx"]);
    expect({ ...loaded, onnx: null }).toEqual({ ...tested, onnx: null });
    expect(await scoreSamples(loaded, unseen, context)).toEqual(await scoreSamples(brief, unseen, context));
  });

  const replacing = (from: string | RegExp, to: string) => (bytes: Buffer) => String(bytes).replace(from, to);

  test.each([
    ["model.json", replacing('"formatVersion": 1', '"formatVersion": 2'), /has format 2, .* Upgrade vulnassay\.$/],
    ["model.json", (bytes: Buffer) => bytes.subarray(0, 100), /damaged: model\.json is not/],
    [
      "model.json",
      replacing(/"threshold": [^,]+/, '"threshold": "high"'),
      /damaged: model\.json has no valid "threshold"/,
    ],
    ["model.json", replacing('"<unknown>",', ""), /damaged: its vocabulary/],
    ["model.onnx", (bytes: Buffer) => bytes.subarray(1), /damaged: model\.onnx does not match its checksum/],
  ])("with a changed %s is refused in one line (%#)", async (name, change, message) => {
    const folder = await saved();
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name))));
    await expect(loadModel(folder)).rejects.toThrow(message);
  });

  test("with a missing file is refused", async () => {
    const folder = await saved();
    rmSync(join(folder, "model.onnx"));
    await expect(loadModel(folder)).rejects.toThrow("model.onnx cannot be read");
    await expect(loadModel(join(folder, "absent"))).rejects.toThrow("has no readable model.json");
  });

  test.each(["notes.txt", "model.json", "model.onnx"])("never replaces another program's %s", async (name) => {
    const folder = scratch({ [name]: "{}" });
    await expect(saveModel(brief, folder)).rejects.toThrow("holds files that are not a model's");
    await expect(saveModel(brief, join(folder, name))).rejects.toThrow("Cannot save a model in");
    expect(readFileSync(join(folder, name), "utf8")).toBe("{}");
  });
});
