import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { generateSamples } from "../src/datasets/synthetic/generate.ts";

export const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** Starts the built command. `prefix` is a program to run it under. */
export function start(args: string[], { prefix = [], ...options } = {}) {
  const [program, ...rest] = [...prefix, process.execPath, main, ...args];
  const child = spawn(program, rest, options);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (output[stream] += chunk));
  return { child, finished: new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output }))) };
}

export function vulnassay(args: string[], options = {}) {
  return start(args, options).finished;
}

export function jsonLines(rows: object[]) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function readLines(...path: string[]) {
  return readFileSync(join(...path), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function synthetic(name: string, size = 120, options = {}) {
  return generateSamples({ name, size, complexity: 0.05, ...options });
}

/** Three small datasets, as files for `scratch`. */
export const smallFiles = Object.fromEntries(
  ["a", "b", "c"].map((name) => [`${name}.jsonl`, jsonLines(synthetic(name))]),
);

/** The cheapest study that still has every kind of stage. */
export const smallStudy = ["study", "--train", "a.jsonl", "--outside", "c.jsonl", "--detectors", "bgru"].concat([
  "--representations",
  "word2vec",
  "--epochs",
  "2",
  "--seeds",
  "1",
]);

/** results.json, and its timings apart. */
export function resultsIn(...folder: string[]) {
  const { timings, ...results } = JSON.parse(readFileSync(join(...folder, "results.json"), "utf8"));
  return { timings, results };
}

export async function until(condition: () => unknown) {
  for (let tries = 0; tries < 6000; tries++) {
    const value = await condition();
    if (value) return value;
    await sleep(20);
  }
  throw new Error(`Never came true: ${condition}`);
}
