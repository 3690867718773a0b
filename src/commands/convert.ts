/** `convert`: every labelled sample of a dataset, or every labelled slice, in the one schema. */

import { realpathSync, statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { type Context, threadsOf } from "../base/context.ts";
import { InputError, UsageError } from "../base/errors.ts";
import { counted } from "../base/format.ts";
import type { Counts } from "../datasets/corpus.ts";
import type { Columns, DatasetSource } from "../datasets/item.ts";
import { type SlicedSample, sliceSamples } from "../datasets/labels/slice-samples.ts";
import { Ledger } from "../datasets/loading/ledger.ts";
import { runJob } from "../datasets/loading/pool.ts";
import { readItems } from "../datasets/read.ts";
import type { Drop, Granularity, Sample } from "../datasets/sample.ts";
import { parseDataset } from "../datasets/source.ts";
import { outputFormatOf, writeSamples } from "../datasets/write.ts";

export interface ConvertOptions extends Context {
  /** Its extension sets the format: .jsonl, .parquet, or .txt for SySeVR's slice format. */
  out: string;
  /** Default: slice with `gadgets` or a .txt file, otherwise function. A sample that is a slice already stays as it is. */
  granularity?: Granularity;
  /** Cut VulDeePecker's code gadgets in place of SySeVR's slices. */
  gadgets?: boolean;
  sensitiveCalls?: string[];
  columns?: Columns;
}

export interface ConvertResult {
  name: string;
  out: string;
  granularity: Granularity;
  /** Of the dataset's samples, before any slicing. */
  counts: Counts;
  written: { samples: number; vulnerable: number };
  /** What slicing left out: slices of a function whose flaw lines are unknown, and functions that gave no slice. */
  notWritten?: { unlabelledSlices: number; functionsWithoutSlices: number };
  drops: Drop[];
  notes: string[];
}

function granularityOf({ out, granularity, gadgets }: ConvertOptions): Granularity {
  const format = outputFormatOf(out);
  if (granularity === "function" && gadgets) {
    throw new UsageError("Code gadgets are slices. Leave out --gadgets, or use --granularity slice.");
  }
  return granularity ?? (gadgets || format === "slices" ? "slice" : "function");
}

/** Any file in a dataset's folder may be read as part of it, under whichever name it is reached. */
function refuseToOverwrite({ paths }: DatasetSource, out: string): void {
  const target = statSync(out, { throwIfNoEntry: false, bigint: true });
  if (!target) return;
  if (target.isDirectory()) throw new UsageError(`${out} is a folder. Give --out the name of a file.`);
  const folders = [dirname(realpathSync(out)), realpathSync(dirname(resolve(out)))];
  for (const path of paths) {
    const input = statSync(path, { throwIfNoEntry: false, bigint: true });
    const isInput = input?.isDirectory()
      ? folders.some((folder) => (folder + sep).startsWith(realpathSync(path) + sep))
      : input?.ino === target.ino && input.dev === target.dev;
    if (isInput) throw new UsageError(`${out} is part of the input and would be overwritten. Choose another --out.`);
  }
}

/** Streams the dataset to `out`. Duplicates are kept, and code is written as it was read. */
export async function convert(dataset: string | DatasetSource, options: ConvertOptions): Promise<ConvertResult> {
  const { out, gadgets, sensitiveCalls, onProgress } = options;
  const source = typeof dataset === "string" ? parseDataset(dataset, options.columns) : dataset;
  const granularity = granularityOf(options);
  refuseToOverwrite(source, out);
  const ledger = new Ledger();
  const written = { samples: 0, vulnerable: 0 };
  const notWritten = { unlabelledSlices: 0, functionsWithoutSlices: 0 };

  function samplesOf(result: Sample | SlicedSample): Sample[] {
    if ("code" in result) {
      ledger.keep(result);
      return [result];
    }
    ledger.keep(result.sample, result.limits);
    notWritten.unlabelledSlices += result.unlabelled;
    if (result.slices.length + result.unlabelled === 0) notWritten.functionsWithoutSlices++;
    return sliceSamples(result);
  }

  async function* samples(): AsyncGenerator<Sample> {
    const items = ledger.admit(readItems(source));
    const jobOptions = { granularity, gadgets, sensitiveCalls };
    for await (const { results, drops } of runJob("label", items, jobOptions, threadsOf(options))) {
      ledger.drop(drops);
      for (const sample of results.flatMap(samplesOf)) {
        written.samples++;
        written.vulnerable += sample.label;
        yield sample;
      }
      onProgress?.({ stage: `Converting ${source.name}`, done: ledger.kept });
    }
    // Failing before the stream ends leaves no file.
    ledger.requireSamples(source.name);
    if (written.samples > 0) return;
    const unlabelled = counted(notWritten.unlabelledSlices, "slice");
    throw new InputError(
      `${source.name} gives no labelled slice (${unlabelled} without known flaw lines). Use --granularity function.`,
    );
  }

  await writeSamples(out, samples());
  const { counts, drops, notes } = ledger.summary();
  return {
    name: source.name,
    out,
    granularity,
    counts,
    written,
    ...(granularity === "slice" && { notWritten }),
    drops,
    notes,
  };
}
