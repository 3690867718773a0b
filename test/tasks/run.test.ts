import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { createLocalExecutor } from "../../src/tasks/local-executor.ts";
import { runTasks } from "../../src/tasks/run.ts";
import { sourceDigest } from "../../src/tasks/source-digest.ts";
import { openStore } from "../../src/tasks/store.ts";
import { defineTask, partOf } from "../../src/tasks/task.ts";
import { scratch } from "../scratch.ts";

const module = fileURLToPath(new URL("fixtures/sum.mjs", import.meta.url));

function sum(value, needs = [], { threads = 1, ...input } = {}) {
  const parts = needs.map((task) => partOf(task, "sum"));
  return defineTask({ label: `sum ${value}`, module, threads, cost: 1, input: { value, parts, ...input } });
}

async function run(folder, plan, { threads = 2, signal } = {}) {
  const store = await openStore(folder);
  const executor = createLocalExecutor(folder, threads);
  const outcomes = await runTasks(plan, { store, executor, stage: "sums", signal }).finally(executor.close);
  return { store, outcomes, statuses: plan.map((task) => outcomes.get(task.key).status) };
}

function diamond(top = 1) {
  const a = sum(top);
  const [b, c] = [sum(10, [a]), sum(100, [a])];
  return [a, b, c, sum(0, [b, c])];
}

describe("a plan", () => {
  it("runs each task after its inputs, and later only what is new or changed", async () => {
    const folder = scratch();
    const plan = diamond();
    const { store } = await run(folder, plan);
    expect(await store.read(partOf(plan[3], "sum"))).toBe(112);
    const grown = await run(folder, [...plan, sum(7, [plan[1]])]);
    expect(grown.statuses).toEqual(["reused", "reused", "reused", "reused", "done"]);
    expect((await run(folder, diamond(2))).statuses).toEqual(["done", "done", "done", "done"]);
  });

  it("repeats only the task whose stored file is damaged, whichever file that is", async () => {
    const folder = scratch();
    const plan = [sum(1), sum(2)];
    await run(folder, plan);
    const files = ["objects", "tasks"].flatMap((dir) =>
      readdirSync(join(folder, dir)).map((f) => join(folder, dir, f)),
    );
    const damages = [
      rmSync,
      (file) => writeFileSync(file, ""),
      (file) => writeFileSync(file, readFileSync(file).reverse()),
    ];
    for (const [i, file] of files.entries()) {
      damages[i % 3](file);
      const { statuses, store } = await run(folder, plan);
      expect(statuses.toSorted()).toEqual(["done", "reused"]);
      expect(await store.read(partOf(plan[1], "bytes"))).toEqual(new Uint8Array(1000).fill(2));
    }
  });

  it.each([
    ["throw", "The loss diverged."],
    ["crash", "Its process ended (SIGKILL)."],
  ])("finishes the other tasks after a %s", async (fault, message) => {
    const broken = sum(1, [], { fault });
    const { statuses, outcomes } = await run(scratch(), [broken, sum(2, [broken]), sum(3), sum(4)], { threads: 1 });
    expect(statuses).toEqual(["failed", "skipped", "done", "done"]);
    expect(outcomes.get(broken.key).message).toBe(message);
  });

  it("stops at a full disk and says what to do", async () => {
    await expect(run(scratch(), [sum(1, [], { fault: "disk" })])).rejects.toThrow(/no room left.*same command again/);
  });

  it("stops when aborted", async () => {
    const signal = AbortSignal.timeout(100);
    await expect(run(scratch(), [sum(1, [], { wait: 600_000 })], { signal })).rejects.toThrow(/aborted/);
  });

  it("never runs more threads than it was given", async () => {
    const folder = scratch();
    const log = join(folder, "log");
    const plan = [1, 2, 1, 3, 1, 1].map((threads, i) => sum(i, [], { log, threads, wait: 30 }));
    await run(folder, plan, { threads: 3 });
    let busy = 0;
    const loads = readFileSync(log, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(" "))
      .map(([event, , threads]) => (busy += event === "start" ? +threads : -threads));
    expect(loads).toHaveLength(12);
    expect(Math.max(...loads)).toBe(3);
  });

  it("can share its store with another run", async () => {
    const folder = scratch();
    const plan = diamond();
    const runs = await Promise.all([run(folder, plan), run(folder, plan)]);
    for (const { store } of runs) expect(await store.read(partOf(plan[3], "sum"))).toBe(112);
  });
});

describe("a task's key", () => {
  it("changes with its input and its thread count", () => {
    expect(new Set([sum(1), sum(1), sum(2), sum(1, [], { threads: 2 })].map((task) => task.key)).size).toBe(3);
  });

  it("changes with any source or library that its job reaches, and with no other, wherever it lies", () => {
    const files = {
      "job.js": 'import { a } from "./a.js";\nimport "library/part";',
      "a.js": 'export const a = () => import("./b.js");',
      "b.js": "1",
      "other.js": "1",
      "node_modules/library/package.json": '{"version":"1.0.0"}',
    };
    const digestWith = (changes) => sourceDigest(join(scratch({ ...files, ...changes }), "job.js"));
    expect(digestWith({ "other.js": "2" })).toBe(digestWith({}));
    expect(digestWith({ "b.js": "2" })).not.toBe(digestWith({}));
    expect(digestWith({ "node_modules/library/package.json": '{"version":"1.0.1"}' })).not.toBe(digestWith({}));
  });
});
