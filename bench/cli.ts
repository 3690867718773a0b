/** Runs the built command as a user would, and measures it. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { builtModule } from "#dist/base/paths.js";

export interface Measured {
  stdout: string;
  seconds: number;
  /** The peak of the resident memory of the process and its children together. Linux only. */
  megabytes: number;
}

function residentKilobytes(pid: number): number {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
    return children.reduce((sum, child) => sum + residentKilobytes(Number(child)), own);
  } catch {
    // The process has just ended.
    return 0;
  }
}

export async function runCli(...args: string[]): Promise<Measured> {
  const start = performance.now();
  const child = spawn(process.execPath, [builtModule("cli/main.js"), ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, residentKilobytes(child.pid ?? 0));
  }, 100);
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  clearInterval(watch);
  if (status !== 0) throw new Error(`vulnassay ${args.join(" ")} ended with status ${status}`);
  return { stdout, seconds: (performance.now() - start) / 1000, megabytes: Math.round(peak / 1024) };
}
