/**
 * Peak memory while reading a 2 GB CSV and a 1 GB JSON array. Usage: tsx bench/large-files.ts [SCRATCH_FOLDER]
 *
 * One sample in 200 is kept, several from every chunk of the file, so a sample that held on to its chunk would show.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { formatCount } from "#dist/base/format.js";
import { readItems } from "#dist/datasets/read.js";

const statements = '  if (n > limit) log("too long, cut", n);\n  copy(to, from, n);\n'.repeat(25);

function rowOf(i: number): Record<string, string | number> {
  return { id: i, commit_id: String(i).padStart(40, "c"), func: `void f${i}(int n) {\n${statements}}`, target: i % 2 };
}

function csvLine(i: number): string {
  const { id, commit_id, func, target } = rowOf(i);
  return `${id},${commit_id},"${String(func).replaceAll('"', '""')}",${target}\n`;
}

function* content(bytes: number, opening: string, textOf: (i: number) => string, closing = ""): Generator<string> {
  yield opening;
  for (let written = 0, i = 0; written < bytes; ) {
    const text = Array.from({ length: 1000 }, () => textOf(i++)).join("");
    written += text.length;
    yield text;
  }
  yield closing;
}

async function measure(path: string): Promise<void> {
  const kept = [];
  let read = 0;
  for await (const item of readItems({ name: "large", paths: [path] })) {
    if (item.kind === "drop") throw new Error(`${item.where}: ${item.detail}`);
    if (item.kind === "sample" && read++ % 200 === 0) kept.push(item.sample);
  }
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const size = `${(statSync(path).size / 1e9).toFixed(2)} GB`;
  const cost = `peak ${Math.round((maxRSS * 1024) / 1e6)} MB, ${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU`;
  console.log(`${basename(path)}: ${size}, ${formatCount(read)} rows, ${formatCount(kept.length)} kept, ${cost}`);
}

if (process.argv[2] === "--measure") await measure(process.argv[3]);
else {
  const folder = mkdtempSync(join(process.argv[2] ?? tmpdir(), "large-files-"));
  const files = {
    "large.csv": content(2e9, "id,commit_id,func,target\n", csvLine),
    "large.json": content(1e9, "[", (i) => (i > 0 ? "," : "") + JSON.stringify(rowOf(i)), "]"),
  };
  try {
    for (const [name, text] of Object.entries(files)) {
      const path = join(folder, name);
      await writeFile(path, text);
      // A process of its own, so that the peak is the reader's alone.
      execFileSync(process.execPath, [...process.execArgv, process.argv[1], "--measure", path], { stdio: "inherit" });
      rmSync(path);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
