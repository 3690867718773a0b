import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { builtModule } from "../../src/base/paths.ts";
import { scan } from "../../src/commands/scan.ts";
import { toSarif } from "../../src/commands/scan-sarif.ts";
import { subset } from "../../src/datasets/corpus.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { splitCorpus } from "../../src/datasets/splits.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";
import { scoreSamples, trainModel } from "../../src/detectors/model.ts";
import { saveModel } from "../../src/detectors/model-folder.ts";
import { scratch } from "../scratch.ts";

const context = { threads: 1 };
const samples = generateSamples({ size: 120, complexity: 0, diversity: 0.05 });
const corpus = await corpusOf("own", samples, { analyses: ["tree", "graph", "slices"], ...context });
const split = splitCorpus(corpus, { seed: 1 });
const data = { train: subset(corpus, split.train), validation: subset(corpus, split.validation) };
const train = (detector, granularity) =>
  trainModel(detector, data, { preset: "quick", seed: 1, epochs: 1, granularity, ...context });
const models = {
  reveal: await train("reveal"),
  "c2v-bgru": await train("c2v-bgru"),
  slices: await train("sysevr", "slice"),
};

async function setUp(model, files) {
  const folder = scratch(files);
  await saveModel(model, join(folder, "model"));
  return { folder, run: (options) => scan(join(folder, "model"), join(folder, "src"), { ...context, ...options }) };
}

const copy = `#include <string.h>

void copy(const char *from)
{
  char to[8];
  int unrelated = 1;
  strcpy(to, from);
}
`;
const tree = {
  "src/a b#.c": copy,
  "src/types.h": "typedef int count;\n",
  "src/cut.c": "int cut(int n) {\n  if (n) {\n",
  "src/deep.c": `int deep(void) { return ${"(".repeat(20_000)}1${")".repeat(20_000)}; }`,
  "src/notes.txt": "int ignored(void) { return 0; }",
};

test.each(Object.entries(models))("with %s, a function scores as it does in a dataset", async (_, model) => {
  const rows = [0, 1, 2, 3, 4, 5];
  const text = rows.map((row) => samples[row].code).join("\n\n/* next */\n");
  const { run } = await setUp(model, { "src/all.c": `#include "all.h"\nstatic int shared;\n${text}` });
  const { functions } = await run();
  const scores = functions.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  const expected = await scoreSamples(model, subset(corpus, rows), context);
  const inOrder = functions.toSorted((a, b) => a.startLine - b.startLine);
  expect(inOrder.map(({ score }) => score)).toEqual(Array.from(expected, (score) => expect.closeTo(score, 5)));
  expect(await run({ top: 2 })).toMatchObject({ counts: { functions: 6 }, functions: functions.slice(0, 2) });
});

test("a slice model gives the lines of the top slice, counted in the file", async () => {
  const { run } = await setUp(models.slices, { "src/copy.c": copy });
  const [found] = (await run()).functions;
  expect(found).toMatchObject({ name: "copy", startLine: 3, endLine: 8 });
  expect(found.slice.lines).toContain(7);
  expect([3, 5, 7]).toEqual(expect.arrayContaining(found.slice.lines));
});

test("files that gave less than their whole are named, and the rest are scored", async () => {
  const { folder, run } = await setUp(models.reveal, tree);
  expect(await run()).toMatchObject({
    model: { measured: { on: "validation", precision: models.reveal.validation.precision } },
    counts: { files: 4, functions: 2 },
    skipped: [{ file: join(folder, "src/deep.c"), reason: expect.stringMatching(/^more than/) }],
    partlyParsed: [join(folder, "src/cut.c")],
    withoutFunctions: [join(folder, "src/types.h")],
  });
  expect((await scan(join(folder, "model"), join(folder, "src/types.h"), context)).functions).toEqual([]);
  await expect(scan(join(folder, "model"), join(folder, "absent"))).rejects.toThrow("absent does not exist");
});

test("SARIF holds the flagged functions, with the model's precision and encoded paths", async () => {
  const tested = { ...models.slices, threshold: 0, test: { ...models.slices.validation, precision: 0.125 } };
  const { folder, run } = await setUp(tested, tree);
  const { stdout, status } = spawnSync(
    process.execPath,
    [builtModule("cli/main.js"), "scan", "model", "src", "--format", "sarif"],
    { cwd: folder, encoding: "utf8" },
  );
  expect(status).toBe(0);
  const { version, runs } = JSON.parse(stdout);
  expect(version).toBe("2.1.0");
  const result = runs[0].results.find(({ message }) => message.text.startsWith("copy scores"));
  expect(result.message.text).toMatch(/test samples .* precision was 12\.5%/);
  expect(result.ruleId).toBe(runs[0].tool.driver.rules[result.ruleIndex].id);
  expect(result.locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "src/a%20b%23.c" },
    region: { startLine: 3, endLine: 8 },
  });
  expect(result.relatedLocations.at(-1).physicalLocation.region).toEqual({ startLine: 7 });
  expect(runs[0].invocations[0].toolExecutionNotifications).toHaveLength(2);

  const scanned = await run();
  const functions = scanned.functions.map((fn) => ({ ...fn, flagged: fn.name === "copy" }));
  const uris = toSarif({ ...scanned, functions }).runs[0].results.map(
    ({ locations }) => locations[0].physicalLocation.artifactLocation.uri,
  );
  expect(uris).toEqual([pathToFileURL(join(folder, "src/a b#.c")).href]);
});
