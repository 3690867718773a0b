/** Writes samples as JSON Lines, Parquet or SySeVR's slice text. Each reads back through `readItems`. */

import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { InputError, messageOf, UsageError } from "../base/errors.ts";
import { sliceRecord } from "./readers/slices.ts";
import type { Sample } from "./sample.ts";

type OutputFormat = "jsonl" | "parquet" | "slices";
type Samples = Iterable<Sample> | AsyncIterable<Sample>;

const formats = new Map<string, OutputFormat>([
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
  [".json", "jsonl"],
  [".parquet", "parquet"],
  [".txt", "slices"],
]);

/** The format that a file's extension asks for. Call it before long work, to refuse a wrong name early. */
export function outputFormatOf(path: string): OutputFormat {
  const format = formats.get(extname(path).toLowerCase());
  if (format) return format;
  throw new UsageError(`Cannot tell what to write to ${path}. End its name in .jsonl, .parquet or, for slices, .txt.`);
}

/** Runs of samples that hold about `length` characters of code. */
async function* batches(samples: Samples, length: number): AsyncGenerator<Sample[]> {
  let batch: Sample[] = [];
  let filled = 0;
  for await (const sample of samples) {
    batch.push(sample);
    filled += sample.code.length + 100;
    if (filled < length) continue;
    yield batch;
    [batch, filled] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function* texts(samples: Samples, textOf: (sample: Sample, number: number) => string): AsyncGenerator<string> {
  let number = 0;
  for await (const batch of batches(samples, 2 ** 20)) yield batch.map((sample) => textOf(sample, ++number)).join("");
}

function jsonLine({ id, code, label, ...rest }: Sample): string {
  return `${JSON.stringify({ id, code, label, ...rest })}\n`;
}

/** The file appears whole or not at all, and an earlier one survives a failure. */
export async function writeSamples(path: string, samples: Samples): Promise<void> {
  const format = outputFormatOf(path);
  const partial = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}`);
  try {
    await mkdir(dirname(path), { recursive: true });
    if (format !== "parquet") await writeFile(partial, texts(samples, format === "jsonl" ? jsonLine : sliceRecord));
    else await (await import("./write-parquet.ts")).writeParquet(partial, batches(samples, 2 ** 24));
    await rename(partial, path);
  } catch (error) {
    // The folder itself may be what failed.
    await rm(partial, { force: true }).catch(() => {});
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(`Cannot write ${path} (${messageOf(error)}). Check the folder and its free space.`);
  }
}
