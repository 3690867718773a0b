/** A sample, with the analyses asked for, as an entry of a corpus. */

import { distinct } from "../../base/collections.ts";
import { digest } from "../../base/hash.ts";
import type { Features } from "../../code/analysis.ts";
import { lex } from "../../code/lexer.ts";
import { createMask, detectorTokens, renameTokens } from "../../code/normalise.ts";
import { featuresOf, graphOf, slicesOf } from "../../code/program.ts";
import type { Token } from "../../code/syntax.ts";
import type { Analysis, Entry } from "../corpus.ts";
import type { Subject } from "../labels/subjects.ts";
import type { Unit } from "../labels/unit.ts";
import type { Sample } from "../sample.ts";
import { distinctSlices, packGraph, packSlices } from "./statements.ts";
import { packTree } from "./tree.ts";
import { type Packer, packWords, type WordTable } from "./words.ts";

/** The anchor's name on its line; for an expression, the middle of that line. */
function anchorPosition({ slice }: Sample, tokens: Token[], wordCount: number): number | undefined {
  if (!slice) return undefined;
  const candidates = tokens.filter(({ kind, line }) => kind !== "comment" && line === (slice.line ?? line));
  const middle = slice.line === undefined ? undefined : candidates[candidates.length >> 1];
  const anchor = candidates.find(({ text }) => text === slice.anchor) ?? middle;
  return anchor && Math.max(0, wordCount - Math.max(1, detectorTokens(tokens.slice(tokens.indexOf(anchor))).length));
}

/** Several functions count as their sum, but for essential complexity, where 1 must still mean structured. */
function combinedFeatures({ program, functions }: Unit): Features | null {
  return functions
    .map((fn) => featuresOf(program, fn))
    .reduce(
      (a, b) =>
        a &&
        b && {
          cyclomatic: a.cyclomatic + b.cyclomatic,
          strictCyclomatic: a.strictCyclomatic + b.strictCyclomatic,
          essential: Math.max(a.essential, b.essential),
          lines: a.lines + b.lines,
          codeLines: a.codeLines + b.codeLines,
          countInput: a.countInput + b.countInput,
          countOutput: a.countOutput + b.countOutput,
        },
    );
}

/** Flaw lines on which the parser was shown nothing: directives, and `#if` arms that were not chosen. */
function unseenFlawLines({ flawLines }: Sample, { file, functions, firstLine }: Unit): number[] {
  if (!flawLines) return [];
  const isSeen = new Map<number, boolean>();
  for (let i = functions[0].parsed.node.first; i <= functions[functions.length - 1].parsed.node.last; i++) {
    const line = file.tokens[i].line - firstLine + 1;
    isSeen.set(line, isSeen.get(line) || !file.hidden[i]);
  }
  return flawLines.filter((line) => isSeen.get(line) === false);
}

function addAnalyses(entry: Entry, subject: Subject, unit: Unit, analyses: readonly Analysis[], packer: Packer): void {
  const { program, file, functions } = unit;
  const features = analyses.includes("features") && combinedFeatures(unit);
  if (features) entry.features = features;
  if (analyses.includes("tree")) {
    const nodes = functions.map((fn) => fn.parsed.node);
    entry.tree = packTree(file, nodes, packer);
  }
  const graphs = analyses.includes("graph") ? functions.map((fn) => graphOf(program, fn)) : [];
  if (graphs.length > 0) entry.graph = packGraph(file, graphs, packer);
  const slicings = analyses.includes("slices") ? functions.map((fn) => slicesOf(program, fn)) : [];
  if (slicings.length > 0) {
    entry.slices = packSlices(distinctSlices(slicings.flatMap(({ slices }) => slices)), subject.flaws(unit), packer);
  }
  const limits = distinct([...graphs, ...slicings].flatMap((result) => result.limits));
  if (limits.length > 0) entry.limits = limits;
  const unseen = unseenFlawLines(subject.sample, unit);
  if (unseen.length > 0) entry.unseenFlawLines = unseen;
}

/** The sample with what a detector sees of it. */
function entryOf(sample: Sample, unit: Unit | undefined, { table, mask }: Packer): Entry {
  const isWholeFile = unit?.file.text === sample.code && !unit.file.refused;
  const tokens = isWholeFile ? unit.file.tokens : lex(sample.code);
  const words = detectorTokens(tokens, mask);
  const renamed = renameTokens(words);
  const ids = packWords(words, table);
  const entry: Entry = {
    sample,
    tokens: ids,
    renamed: ids.map((id, i) => (renamed[i] === words[i] ? id : table.idOf(renamed[i]))),
    fingerprint: digest(renamed.join("\0")),
  };
  const anchorToken = anchorPosition(sample, tokens, words.length);
  if (anchorToken !== undefined) entry.anchorToken = anchorToken;
  return entry;
}

export interface PackOptions {
  analyses: readonly Analysis[];
  /** Leave the tokens and the fingerprint empty, for a caller that reads only features. */
  withoutTokens?: boolean;
}

const noWords = new Uint32Array(0);

export async function packEntry(
  subject: Subject,
  { analyses, withoutTokens }: PackOptions,
  table: WordTable,
): Promise<Entry> {
  const { sample } = subject;
  const unit = analyses.length > 0 && !sample.slice ? await subject.unit() : undefined;
  const packer = { table, mask: createMask() };
  const entry: Entry = withoutTokens
    ? { sample, tokens: noWords, renamed: noWords, fingerprint: "" }
    : entryOf(sample, unit, packer);
  if (!unit) return entry;
  entry.parse = unit.parse;
  if (unit.file.refused) entry.refused = unit.file.refused;
  if (unit.functions.length > 0) addAnalyses(entry, subject, unit, analyses, packer);
  return entry;
}
