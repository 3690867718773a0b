/**
 * Loads one dataset, and prints its labels, its split, and the time and memory that loading and storing it take.
 *
 *     tsx bench/load.ts DATASET [features,tree,graph,slices]
 */

import type { Analysis, Entry } from "#dist/datasets/corpus.js";
import { decodeCorpus, encodeCorpus } from "#dist/datasets/corpus-codec.js";
import { loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { splitCorpus } from "#dist/datasets/splits.js";

const [dataset, list] = process.argv.slice(2);
if (!dataset) throw new Error("Usage: tsx bench/load.ts DATASET [features,tree,graph,slices]");

async function timed<T>(step: string, work: () => T | Promise<T>): Promise<T> {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpuAtStart);
  const [wall, cpu] = [(performance.now() - start) / 1e3, (user + system) / 1e6];
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(`${step}: ${wall.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU, peak ${peak} MiB`);
  return result;
}

const analyses = (list?.split(",") ?? []) as Analysis[];
const corpus = await timed("load", () => loadCorpus(parseDataset(dataset), { analyses }));
const { train, validation, test, removed } = await timed("split", () => splitCorpus(corpus));
const { core } = await timed("encode", () => encodeCorpus(corpus));
await timed("decode the core", () => decodeCorpus({ core }));

const count = (holds: (entry: Entry) => unknown): number => corpus.entries.filter(holds).length;
const vulnerableIn = (rows: number[]): string =>
  `${rows.filter((row) => corpus.entries[row].sample.label === 1).length} of ${rows.length}`;
console.log({
  ...corpus.counts,
  withFlawLines: count(({ sample }) => sample.flawLines),
  inferred: count(({ sample }) => sample.flawLinesInferred),
  withVulnerableSlice: count(({ sample, slices }) => sample.label && slices?.slices.some(({ label }) => label === 1)),
  duplicates: removed.filter(({ reason }) => reason === "duplicate").length,
  conflicts: removed.filter(({ reason }) => reason === "conflict").length,
  vulnerableByPart: [train, validation, test].map(vulnerableIn),
  notes: corpus.notes,
});
