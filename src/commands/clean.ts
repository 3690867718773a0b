/** Writes a de-duplicated, stripped and split copy of a dataset, with the reason for every row that it leaves out. */

import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { tally } from "../base/collections.ts";
import type { Context } from "../base/context.ts";
import { requireChoice, UsageError } from "../base/errors.ts";
import { type CleanSummary, datasetCard } from "../characterize/cleaning/card.ts";
import { planCleaning, type RemovalReason } from "../characterize/cleaning/decide.ts";
import { checkFolder, type Writers, writeFolder } from "../characterize/cleaning/folder.ts";
import {
  type CleanFormat,
  type CleanSplitMethod,
  cleanFormats,
  cleanSplitMethods,
} from "../characterize/cleaning/options.ts";
import { stripSample } from "../characterize/cleaning/strip.ts";
import type { Corpus } from "../datasets/corpus.ts";
import type { Columns, DatasetSource } from "../datasets/item.ts";
import { corpusOf, loadCorpus } from "../datasets/load.ts";
import { type DropReason, type Label, type Sample, type SplitName, splitNames } from "../datasets/sample.ts";
import { parseDataset } from "../datasets/source.ts";
import { writeSamples } from "../datasets/write.ts";

export interface CleanOptions extends Context {
  /** A new or empty folder, or one that `clean` wrote. */
  out: string;
  /** Default: group. */
  split?: CleanSplitMethod;
  /** Default: jsonl. */
  format?: CleanFormat;
  seed?: number;
  /** Also remove functions that are cut off or have unbalanced brackets. */
  dropMalformed?: boolean;
  columns?: Columns;
}

export interface CleanResult extends CleanSummary {
  out: string;
  notes: string[];
}

/** A line of removed.jsonl. A row that gave no sample has its file and position for an id, and no label. */
interface RemovedLine {
  id: string;
  reason: DropReason | RemovalReason;
  label?: Label;
  /** The id of the sample that it repeats or conflicts with. */
  of?: string;
  detail?: string;
}

const removedFile = "removed.jsonl";
const cardFile = "README.md";

/** Decisions rest on the tokens of the text that is written, so an audit of the copy sees what they saw. */
async function loadStripped(source: DatasetSource, { threads, onProgress }: Context): Promise<Corpus> {
  const { entries, ...original } = await loadCorpus(source, { threads, onProgress });
  const samples = entries.map(({ sample }, done) => {
    if (done % 1000 === 0) onProgress?.({ stage: "Stripping", done, total: entries.length });
    return stripSample(sample);
  });
  const stripped = await corpusOf(source.name, samples, { threads, onProgress });
  return {
    ...original,
    words: stripped.words,
    entries: stripped.entries,
    drops: original.drops.concat(stripped.drops),
  };
}

function countVulnerable(samples: Sample[]): number {
  return samples.reduce((sum, { label }) => sum + label, 0);
}

function noteOnPart(name: SplitName, samples: Sample[]): string[] {
  if (samples.length === 0) return [`Too few groups for a ${name} part, so it has no file.`];
  return countVulnerable(samples) % samples.length === 0 ? [`The ${name} part holds only one class.`] : [];
}

export async function clean(dataset: string | DatasetSource, options: CleanOptions): Promise<CleanResult> {
  const { out, split = "group", format = "jsonl", seed = 1, dropMalformed } = options;
  requireChoice("split", split, cleanSplitMethods);
  requireChoice("format", format, cleanFormats);
  if (!out) throw new UsageError("No output folder was given. Name one with --out.");
  const source = typeof dataset === "string" ? parseDataset(dataset, options.columns) : dataset;
  const fileOf = (name: SplitName): string => `${name}.${format}`;
  await checkFolder(out, source.paths, [...splitNames.map(fileOf), removedFile, cardFile]);

  const corpus = await loadStripped(source, options);
  const plan = planCleaning(corpus, { split, seed, dropMalformed });
  const sampleAt = (row: number): Sample => corpus.entries[row].sample;
  const parts = splitNames.map((name) => ({
    name,
    samples: plan.parts[name].map((row): Sample => ({ ...sampleAt(row), split: name })),
  }));
  const filled = parts.filter(({ samples }) => samples.length > 0);
  const kept = parts.flatMap(({ samples }) => samples);
  const removed: RemovedLine[] = [
    ...plan.removed.map(({ row, reason, of }) => {
      const { id, label } = sampleAt(row);
      return { id, reason, label, of: of === undefined ? undefined : sampleAt(of).id };
    }),
    ...corpus.drops.map(({ where, reason, detail }) => ({ id: where, reason, detail })),
  ];
  const summary: CleanSummary = {
    name: corpus.name,
    fingerprint: corpus.fingerprint,
    split,
    seed,
    counts: {
      read: corpus.counts.read,
      kept: kept.length,
      vulnerable: countVulnerable(kept),
      dropped: Object.fromEntries(tally(removed.map(({ reason }) => reason))),
    },
    splits: filled.map(({ name, samples }) => {
      return { name, file: fileOf(name), samples: samples.length, vulnerable: countVulnerable(samples) };
    }),
  };

  const writers: Writers = new Map();
  for (const { name, samples } of filled) writers.set(fileOf(name), (path) => writeSamples(path, samples));
  writers.set(removedFile, (path) => writeFile(path, removed.map((line) => `${JSON.stringify(line)}\n`).join("")));
  writers.set(cardFile, (path) => writeFile(path, datasetCard(summary, kept)));
  await writeFolder(out, source.paths, writers);
  const notes = corpus.notes.concat(parts.flatMap(({ name, samples }) => noteOnPart(name, samples)));
  return { ...summary, out: resolve(out), notes };
}
