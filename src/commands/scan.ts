/** The `scan` command: the functions of a source tree, ranked by a model's score. */

import { readFileSync } from "node:fs";
import { distinct } from "../base/collections.ts";
import { type Context, threadsOf } from "../base/context.ts";
import { messageOf } from "../base/errors.ts";
import type { AnchorKind } from "../code/analysis.ts";
import type { Entry } from "../datasets/corpus.ts";
import { decode } from "../datasets/files/file.ts";
import type { ProgramItem } from "../datasets/item.ts";
import { corpusOf } from "../datasets/load.ts";
import type { FoundFunction } from "../datasets/loading/functions.ts";
import { runJob } from "../datasets/loading/pool.ts";
import type { Granularity, Sample } from "../datasets/sample.ts";
import { type Model, scoreEntries } from "../detectors/model.ts";
import { loadModel } from "../detectors/model-folder.ts";
import { analysesFor, type DetectorName } from "../detectors/names.ts";
import type { Scores } from "../stats/scores.ts";
import { findSources, type SkippedFile } from "./source-tree.ts";

export interface ScanOptions extends Context {
  /** List only this many functions. Default: all. */
  top?: number;
  /** Entries to add to the built-in list of sensitive calls, for a model that was trained on slices. */
  sensitiveCalls?: string[];
}

export interface ScannedFunction extends Omit<FoundFunction, "code"> {
  file: string;
  score: number;
  /** Whether the score reaches the model's threshold. */
  flagged: boolean;
  /** From a model that was trained on slices: the slice that gave the score, and its statements' first lines. */
  slice?: { kind: AnchorKind; lines: number[] };
  /** The limits that left something out of what the model read, in words. */
  limits?: string[];
}

export interface ScanningModel extends Pick<Model, "trainedOn" | "threshold"> {
  detector: DetectorName;
  granularity: Granularity;
  /** Its scores on the test part of its dataset, or on the validation part if it was never tested. */
  measured: Scores & { on: "test" | "validation" };
}

export interface Scan {
  model: ScanningModel;
  /** Of the whole tree, whatever `top` is. `files` includes the skipped ones. */
  counts: { files: number; functions: number; flagged: number };
  /** Highest score first. */
  functions: ScannedFunction[];
  /** Could not be read, or past one of the parser's limits. */
  skipped: SkippedFile[];
  /** Files with text that could not be parsed, in which a function may have been missed. */
  partlyParsed: string[];
  /** Files in which no function was found, as in most headers. */
  withoutFunctions: string[];
}

type Pending = FoundFunction & { file: string };

/** Functions are scored and let go in groups of about this many, so that memory does not grow with the tree's text. */
const groupSize = 20_000;

function describeModel({ detector, options, trainedOn, threshold, test, validation }: Model): ScanningModel {
  const measured = test ? { on: "test" as const, ...test } : { on: "validation" as const, ...validation };
  return { detector, granularity: options.granularity, trainedOn, threshold, measured };
}

function* readSources(paths: string[], skipped: SkippedFile[]): Generator<ProgramItem> {
  for (const path of paths) {
    try {
      yield { kind: "program", id: path, files: [{ path, text: decode(readFileSync(path)) }], provenance: {} };
    } catch (error) {
      skipped.push({ file: path, reason: messageOf(error) });
    }
  }
}

function topSlice({ slices }: Entry, index: number, startLine: number): ScannedFunction["slice"] {
  if (!slices || index < 0) return undefined;
  const { kind, statements } = slices.slices[index];
  const lines = distinct(Array.from(statements, (statement) => slices.lines[statement] + startLine - 1));
  return { kind, lines: lines.sort((a, b) => a - b) };
}

/** Each function goes the way of a dataset's sample, and so gets the same score. No detector reads its label. */
async function scoreFunctions(model: Model, found: Pending[], options: ScanOptions): Promise<ScannedFunction[]> {
  if (found.length === 0) return [];
  const samples = found.map(({ code }, i): Sample => ({ id: String(i), code, label: 0 }));
  const analyses = analysesFor(model.detector, model.options.granularity);
  const corpus = await corpusOf("functions", samples, { ...options, analyses });
  const scores = await scoreEntries(model, corpus, options);
  return corpus.entries.map((entry, row) => {
    const { file, name, startLine, endLine, parse } = found[Number(entry.sample.id)];
    const score = scores.samples[row];
    const slice = topSlice(entry, scores.slices?.[row].indexOf(score) ?? -1, startLine);
    const limits = entry.refused ? [entry.refused] : entry.limits;
    const flagged = score >= model.threshold;
    return {
      file,
      name,
      startLine,
      endLine,
      parse,
      score,
      flagged,
      ...(slice && { slice }),
      ...(limits && { limits }),
    };
  });
}

/** Scores every function in the C and C++ files at `paths`, which may be folders, each from its own text alone. */
export async function scan(modelFolder: string, paths: string | string[], options: ScanOptions = {}): Promise<Scan> {
  const model = await loadModel(modelFolder);
  const gaps: Pick<Scan, "skipped" | "partlyParsed" | "withoutFunctions"> = {
    skipped: [],
    partlyParsed: [],
    withoutFunctions: [],
  };
  const sources = findSources([paths].flat(), gaps.skipped);
  const groups: ScannedFunction[][] = [];
  const pending: Pending[] = [];
  let done = 0;
  for await (const files of runJob("cutFiles", readSources(sources, gaps.skipped), {}, threadsOf(options))) {
    for (const { path, parse, refused, functions } of files) {
      if (refused) gaps.skipped.push({ file: path, reason: refused });
      else if (functions.length === 0) gaps.withoutFunctions.push(path);
      else if (parse === "partial") gaps.partlyParsed.push(path);
      for (const fn of functions) pending.push({ ...fn, file: path });
    }
    done += files.length;
    options.onProgress?.({ stage: "Scanning files", done, total: sources.length });
    if (pending.length < groupSize) continue;
    groups.push(await scoreFunctions(model, pending.splice(0), { ...options, onProgress: undefined }));
  }
  groups.push(await scoreFunctions(model, pending, options));

  const ranked = groups.flat().sort((a, b) => b.score - a.score);
  // Reading runs ahead of parsing by a varying distance.
  gaps.skipped.sort((a, b) => (a.file < b.file ? -1 : 1));
  return {
    model: describeModel(model),
    counts: { files: sources.length, functions: ranked.length, flagged: ranked.filter((fn) => fn.flagged).length },
    functions: ranked.slice(0, options.top),
    ...gaps,
  };
}
