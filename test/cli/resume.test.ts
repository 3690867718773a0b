import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { jsonLines, resultsIn, smallFiles, smallStudy, start, synthetic, until, vulnassay } from "../cli.ts";
import { scratch } from "../scratch.ts";

const cwd = mkdtempSync(join(tmpdir(), "vulnassay-test-"));
const elsewhere = ["home", "temporary"].map((name) => join(cwd, name));

/** Ends any process that tries the network. */
const guard = `
  const refuse = () => process.exit(99);
  require("node:net").Socket.prototype.connect = refuse;
  require("node:dgram").Socket.prototype.send = refuse;
  require("node:dns").lookup = refuse;`;

for (const [name, text] of Object.entries({ ...smallFiles, "guard.cjs": guard })) writeFileSync(join(cwd, name), text);
for (const folder of elsewhere) mkdirSync(folder);
const env = { HOME: elsewhere[0], TMPDIR: elsewhere[1], NODE_OPTIONS: `--require "${join(cwd, "guard.cjs")}"` };
const first = await vulnassay([...smallStudy, "--out", "whole", "--json"], { cwd, env });
const whole = resultsIn(cwd, "whole");
afterAll(() => rmSync(cwd, { recursive: true }));

it("opens no connection, and writes only to its output folder", () => {
  expect(first.status).toBe(0);
  expect(JSON.parse(first.stdout)).toMatchObject(whole.results);
  expect(elsewhere.flatMap((folder) => readdirSync(folder))).toEqual([]);
  expect(readdirSync(cwd).sort()).toEqual(["a.jsonl", "b.jsonl", "c.jsonl", "guard.cjs", "home", "temporary", "whole"]);
});

it.each(["SIGKILL", "SIGINT"])(
  "resumes after %s with the same results, and repeats no finished task",
  async (signal) => {
    const out = scratch();
    const finishedTasks = () =>
      (existsSync(join(out, "cache/tasks")) ? readdirSync(join(out, "cache/tasks")) : []).filter(
        (name) => !name.includes("."),
      );
    const { child, finished } = start([...smallStudy, "--out", out, "--threads", "1"], { cwd, detached: true });
    await until(() => finishedTasks().length >= 5);
    process.kill(-child.pid, signal);
    const stopped = await finished;
    if (signal === "SIGINT")
      expect(stopped).toMatchObject({ status: 1, stderr: expect.stringContaining("same command") });
    const kept = finishedTasks().length;

    await vulnassay([...smallStudy, "--out", out], { cwd });
    const { results, timings } = resultsIn(out);
    expect(results).toEqual(whole.results);
    expect(timings).toMatchObject({ tasksReused: kept, tasksRun: whole.timings.tasksRun - kept });
  },
);

async function again(...more) {
  const out = scratch();
  await vulnassay([...smallStudy, "--out", out, "--cache", "whole/cache", ...more], { cwd });
  return resultsIn(out);
}

it("runs only the new seed's tasks", async () => {
  const { results, timings } = await again("--seeds", "2");
  expect(timings.tasksReused).toBe(whole.timings.tasksRun);
  expect(results.runs.filter(({ seed }) => seed === 1)).toEqual(whole.results.runs);
});

it("keeps the models when a dataset is added", async () => {
  const { timings } = await again("--train", "b.jsonl");
  // These depend on every dataset: the shared word2vec, and the geometry and audit of each of the two.
  expect(timings.tasksReused).toBe(whole.timings.tasksRun - 5);
});

it("reuses nothing that rests on changed data", async () => {
  writeFileSync(join(cwd, "a.jsonl"), jsonLines(synthetic("a", 130)));
  const { results, timings } = await again();
  expect(timings.tasksReused).toBe(1);
  expect(results.datasets[0].counts.kept).toBe(130);
});
