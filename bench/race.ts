/** Times a piece of work beside a Python peer that exchanges files with it. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "simple-statistics";
import { distinct } from "#dist/base/collections.js";

export interface Race {
  /** Median seconds. */
  ours: number;
  peer: number;
  /** The peer's best thread count, at which `peer` was measured. */
  peerThreads: number;
  ratio: number;
}

export interface RaceOptions {
  /** Default 3. */
  rounds?: number;
  /** Use only this many samples, to try the benchmark out. */
  limit?: number;
}

/** Runs a script of bench/peers and parses the JSON that it prints. */
export function askPeer<Answer>(script: string, ...args: (string | number)[]): Answer {
  const path = fileURLToPath(new URL(`peers/${script}`, import.meta.url));
  const output = execFileSync(process.env.PYTHON ?? "python3", ["-B", path, ...args.map(String)], { encoding: "utf8" });
  return JSON.parse(output);
}

export async function inTemporaryFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "vulnassay-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Alternates the two. The peer reports its own seconds, and tries each thread count in the first round. */
export async function race(ours: () => unknown, peer: (threads: number) => number, rounds = 3): Promise<Race> {
  const ourSeconds: number[] = [];
  const peerSeconds: number[] = [];
  let threadCounts = distinct([1, availableParallelism()]);
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await ours();
    ourSeconds.push((performance.now() - start) / 1000);
    const tried = threadCounts.map((threads) => peer(threads));
    peerSeconds.push(Math.min(...tried));
    threadCounts = [threadCounts[tried.indexOf(peerSeconds[round])]];
  }
  const [our, their] = [median(ourSeconds), median(peerSeconds)];
  return { ours: our, peer: their, peerThreads: threadCounts[0], ratio: their / our };
}
