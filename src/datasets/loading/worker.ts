/** The jobs that run on a batch of items, in a worker thread or on the calling one. */

import { digest } from "../../base/hash.ts";
import type { Material } from "../item.ts";
import { type SlicedSample, sliceSubject } from "../labels/slice-samples.ts";
import { labelItem, type Subject } from "../labels/subjects.ts";
import { createAnalyser } from "../labels/unit.ts";
import { type AnalysisPart, analysisParts, type Columns, type Core, writeCore, writePart } from "../packing/columns.ts";
import { type PackOptions, packEntry } from "../packing/entry.ts";
import { createWordTable } from "../packing/words.ts";
import type { Drop, Granularity, Sample } from "../sample.ts";
import { cutFiles } from "./functions.ts";

interface Batch<Options> {
  items: Material[];
  options: Options & { sensitiveCalls?: string[] };
}

export interface PackedBatch {
  /** The batch's own words, which its word ids index. */
  words: string[];
  core: Core;
  parts: Map<AnalysisPart, Columns>;
  /** A hash of each sample, less its id. */
  digests: string[];
  drops: Drop[];
}

async function mapSubjects<T>(
  { items, options }: Batch<object>,
  map: (subject: Subject) => Promise<T>,
): Promise<{ results: T[]; drops: Drop[] }> {
  const analyse = createAnalyser(options.sensitiveCalls);
  const results: T[] = [];
  const drops: Drop[][] = [];
  for (const item of items) {
    const labelled = await labelItem(item, analyse);
    for (const subject of labelled.subjects) results.push(await map(subject));
    drops.push(labelled.drops);
  }
  return { results, drops: drops.flat() };
}

function digestOf({ id: _, code, ...rest }: Sample): string {
  return digest(code, JSON.stringify(rest, [...Object.keys(rest).sort(), ...Object.keys(rest.slice ?? {}).sort()]));
}

async function pack(batch: Batch<PackOptions>): Promise<PackedBatch> {
  const { analyses } = batch.options;
  const table = createWordTable();
  const { results: entries, drops } = await mapSubjects(batch, (subject) => packEntry(subject, batch.options, table));
  const parts = analysisParts.filter((part) => analyses.includes(part));
  return {
    words: table.words,
    core: writeCore(entries),
    parts: new Map(parts.map((part) => [part, writePart(entries, part)])),
    digests: entries.map((entry) => digestOf(entry.sample)),
    drops,
  };
}

function label(
  batch: Batch<{ granularity: Granularity; gadgets?: boolean }>,
): Promise<{ results: (Sample | SlicedSample)[]; drops: Drop[] }> {
  const { granularity, gadgets = false } = batch.options;
  return mapSubjects(batch, async (subject) =>
    granularity === "slice" && !subject.sample.slice ? sliceSubject(subject, gadgets) : subject.sample,
  );
}

const jobs = { pack, label, cutFiles };

export type Job = keyof typeof jobs;
export type JobOptions<J extends Job> = Parameters<(typeof jobs)[J]>[0]["options"];
export type JobResult<J extends Job> = Awaited<ReturnType<(typeof jobs)[J]>>;

export default function runBatch<J extends Job>(task: { job: J } & Batch<JobOptions<J>>): Promise<JobResult<J>> {
  const run = jobs[task.job] as (batch: Batch<JobOptions<J>>) => Promise<JobResult<J>>;
  return run(task);
}
