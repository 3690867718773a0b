/**
 * The time and memory of `profile` on a large dataset and on a tenth of it: 300,000 distinct functions, and Juliet.
 * Usage: tsx bench/scale.ts DATA_FOLDER [functions|juliet]
 */

import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { lex } from "#dist/code/lexer.js";
import { loadCorpus } from "#dist/datasets/load.js";
import type { Sample } from "#dist/datasets/sample.js";
import { writeSamples } from "#dist/datasets/write.js";
import { runCli } from "./cli.ts";
import { inTemporaryFolder } from "./race.ts";

const [data, only] = process.argv.slice(2);

/** Real functions in rounds. Each round after the first has names and a statement of its own, so it repeats no other. */
function* variations(originals: Sample[], count: number): Generator<Sample> {
  for (let i = 0; i < count; i++) {
    // A prime stride mixes the projects and the classes.
    const { code, label } = originals[(i * 7919) % originals.length];
    const round = Math.floor(i / originals.length);
    const pieces = lex(code).map(({ kind, start, end }, t, tokens) => {
      const piece = code.slice(tokens[t - 1]?.end ?? 0, end);
      return round > 0 && kind === "identifier" && end - start > 2 ? `${piece}${round}` : piece;
    });
    yield { id: String(i), code: pieces.join("").replace("{", `{ mark(${i});`), label };
  }
}

async function functions(folder: string): Promise<string[]> {
  const { entries } = await loadCorpus({ name: "real", paths: ["devign", "reveal"].map((name) => join(data, name)) });
  const paths = [30_000, 300_000].map((count) => [count, join(folder, `${count}.jsonl`)] as const);
  for (const [count, path] of paths)
    await writeSamples(
      path,
      variations(
        entries.map(({ sample }) => sample),
        count,
      ),
    );
  return paths.map(([, path]) => path);
}

/** Every tenth family, with all its files. */
async function juliet(folder: string): Promise<string[]> {
  const [whole, tenth] = [join(data, "juliet"), join(folder, "juliet-tenth")];
  const files = readdirSync(whole, { recursive: true, encoding: "utf8" }).filter((file) => /\.(c|cpp|h)$/.test(file));
  const familyOf = (file: string): string => basename(file).replace(/_\d\d[a-z]?(_\w+)?\.\w+$/, "");
  const families = new Set([...new Set(files.map(familyOf))].sort().filter((_, i) => i % 10 === 0));
  for (const file of files) if (families.has(familyOf(file))) cpSync(join(whole, file), join(tenth, file));
  return [tenth, whole];
}

for (const prepare of [functions, juliet].filter(({ name }) => !only || name === only)) {
  await inTemporaryFolder(async (folder) => {
    const rows = [];
    for (const path of await prepare(folder)) {
      const { stdout, seconds, megabytes } = await runCli("profile", path, "--json");
      const [{ name, counts }] = JSON.parse(stdout).datasets;
      rows.push({ name, samples: counts.kept, seconds: Math.round(seconds), megabytes });
    }
    console.table(rows);
  });
}
