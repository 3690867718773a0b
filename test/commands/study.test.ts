import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { study } from "../../src/commands/study.ts";
import { readStudyFile } from "../../src/study/study-file.ts";
import { jsonLines, readLines, smallFiles, synthetic, vulnassay } from "../cli.ts";
import { scratch } from "../scratch.ts";

const yaml = `
train: [a.jsonl, plain=b.jsonl]
outside: c.jsonl
out: run
detectors: [sysevr]
representations: []
seeds: 1
epochs: 1
protocol: paper
match: true
`;

it("runs study.yaml: every model on every test set, slices where there are flaw lines, and imported predictions", async () => {
  const copies = synthetic("a").slice(0, 10);
  const folder = scratch({
    "study.yaml": yaml,
    "a.jsonl": smallFiles["a.jsonl"],
    "b.jsonl": jsonLines(synthetic("b", 200, { vulnerableShare: 0.25 }).map(({ flawLines, ...sample }) => sample)),
    "c.jsonl": jsonLines([...synthetic("c"), ...copies]),
  });
  const options = await readStudyFile(join(folder, "study.yaml"));
  const results = await study(options);
  expect(results.failures).toEqual([]);
  expect(
    results.runs.map((run) => `${run.trainedOn} ${run.trainedAt} → ${run.testedOn} ${run.scoredAt}`).sort(),
  ).toEqual([
    "a function → a function",
    "a function → c function",
    "a function → plain function",
    "a slice → a function",
    "a slice → a slice",
    "a slice → c function",
    "plain function → a function",
    "plain function → c function",
    "plain function → plain function",
  ]);
  expect(results.skipped).toEqual([{ what: "Slices of plain", reason: "It has no flaw lines to label slices by." }]);
  for (const run of results.runs)
    expect(Object.keys(run.baselines).slice(0, 3)).toEqual(["always-vulnerable", "length", "bag-of-tokens"]);
  expect(results.claims.filter(({ effect }) => effect !== null).map(({ id }) => id)).toEqual(["granularity"]);

  // All models face one outside test, without the copies of training data. The paper's protocol keeps them.
  const outsideSizes = (runs) => [
    ...new Set(runs.filter(({ test }) => test === "outside").map(({ scores }) => scores.samples)),
  ];
  const variant = (name) => results.variantRuns.filter((run) => run.variant === name);
  const outside = readLines(folder, "run/splits/c.jsonl");
  expect(outside.slice(-10).every(({ removed }) => removed === "duplicate")).toBe(true);
  expect(outsideSizes(results.runs)).toEqual([outside.filter(({ split }) => split === "test").length]);
  expect(outsideSizes(variant("paper"))).toEqual([130]);
  expect(new Set(variant("paper").map(({ threshold }) => threshold))).toEqual(new Set([0.5]));
  expect(new Set(variant("matched").map(({ trainingSamples }) => trainingSamples)).size).toBe(1);

  const test = readLines(folder, "run/splits/a.seed-1.jsonl").filter(({ split }) => split === "test");
  const saved = readLines(folder, "run/predictions/strict/a.sysevr.function.seed-1.on-a.jsonl");
  expect(saved.map(({ id }) => id)).toEqual(test.map(({ id }) => id));
  const accuracy = saved.filter(({ label, prediction }) => label === prediction).length / saved.length;
  expect(results.runs[0]).toMatchObject({ testedOn: "a", scores: { accuracy } });

  const file = join(folder, "oracle.tsv");
  const lines = saved.map(({ id, label }) => `${id}\t${label}\t${0.1 + 0.8 * label}\n`);
  const predictions = [{ detector: "oracle", trainedOn: "a", file }];
  writeFileSync(file, lines.join(""));
  const joined = await study({ ...options, predictions });
  expect(joined.timings.tasksRun).toBe(0);
  expect(joined.runs.at(-1)).toMatchObject({
    detector: "oracle",
    baselines: results.runs[0].baselines,
    scores: { f1: 1, auc: 1 },
  });
  writeFileSync(file, lines.slice(1).join(""));
  await expect(study({ ...options, predictions })).rejects.toThrow(/lacks 1 test sample of a/);
});

it("reports a task whose process dies, and finishes the others", async () => {
  const crash = `
    const on = process.on.bind(process);
    const dies = (task) => task.label === "Train bgru of a, seed 1" && process.kill(process.pid, "SIGKILL");
    process.on = (event, listener) => on(event, event === "message" ? (task) => dies(task) || listener(task) : listener);`;
  const cwd = scratch({ ...smallFiles, "crash.cjs": crash });
  vi.stubEnv("NODE_OPTIONS", `--require "${join(cwd, "crash.cjs")}"`);
  onTestFinished(vi.unstubAllEnvs);
  const command =
    "study --train a.jsonl b.jsonl --out run --detectors bgru --representations word2vec --epochs 1 --seeds 1 --json";
  const { status, stdout, stderr } = await vulnassay(command.split(" "), { cwd });
  expect(status).toBe(1);
  expect(stderr).toMatch(/1 task failed.*Train bgru of a/);
  const { failures, runs } = JSON.parse(stdout);
  expect(failures).toEqual([{ task: "Train bgru of a, seed 1", message: "Its process ended (SIGKILL)." }]);
  expect(runs.map(({ trainedOn }) => trainedOn)).toEqual(["b", "b"]);
  expect(readdirSync(join(cwd, "run"))).toContain("results.json");
});
