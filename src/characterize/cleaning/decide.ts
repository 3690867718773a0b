/** Which rows a clean dataset keeps, and in which part. */

import { range } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { completenessOf } from "../../code/completeness.ts";
import { lex } from "../../code/lexer.ts";
import type { Corpus, Subset } from "../../datasets/corpus.ts";
import { type Link, originGroups } from "../../datasets/groups.ts";
import { type Sample, type SplitName, splitNames } from "../../datasets/sample.ts";
import { type Removal, splitCorpus } from "../../datasets/splits.ts";
import { type CopyKind, findConflicts, findCopies, repeatedBy } from "../copies.ts";
import type { CleanSplitMethod } from "./options.ts";

export type RemovalReason = `${CopyKind}-duplicate` | "malformed" | "split-leak" | Removal["reason"];

export interface RemovedRow {
  row: number;
  reason: RemovalReason;
  /** The row that it repeats, conflicts with or would leak from. */
  of?: number;
}

export interface Cleaning {
  kept: number[];
  removed: RemovedRow[];
}

function without(rows: readonly number[], removed: readonly RemovedRow[]): number[] {
  const gone = new Set(removed.map(({ row }) => row));
  return rows.filter((row) => !gone.has(row));
}

function byRow(a: RemovedRow, b: RemovedRow): number {
  return a.row - b.row;
}

/**
 * Removes every row whose tokens occur with both labels, then the duplicates within each label. Of a set of
 * duplicates, the first in `rows` stays, and each of the others names it.
 */
export function cleanRows(corpus: Subset, rows: readonly number[] = range(corpus.entries.length)): Cleaning {
  const labelOf = (row: number): number => corpus.entries[row].sample.label;
  const conflicts = findConflicts(corpus, rows).flatMap((set) => {
    const opposite = [1, 0].map((label) => set.find((row) => labelOf(row) === label));
    return set.map((row): RemovedRow => ({ row, reason: "conflict", of: opposite[labelOf(row)] }));
  });
  const copies = findCopies(corpus, without(rows, conflicts), { exhaustive: true });
  const originals = new Map(copies.map(({ row, of }) => [row, of]));
  const keptFor = (row: number): number => (originals.has(row) ? keptFor(originals.get(row) as number) : row);
  const removed = conflicts.concat(
    copies.map(({ row, kind }): RemovedRow => ({ row, reason: `${kind}-duplicate`, of: keptFor(row) })),
  );
  return { kept: without(rows, removed), removed: removed.sort(byRow) };
}

export interface CleanPlanOptions {
  split: CleanSplitMethod;
  seed: number;
  dropMalformed?: boolean;
}

export interface CleanPlan {
  parts: Record<SplitName, number[]>;
  removed: RemovedRow[];
}

function isMalformed({ code, slice }: Sample): boolean {
  return !slice && completenessOf(lex(code)) !== "complete";
}

/** The copy that stays must be one that the split can place: the oldest, or one with a project. */
function inOrderOfPreference({ entries }: Subset, rows: number[], split: CleanSplitMethod): number[] {
  if (split === "group") return rows;
  const ranks = entries.map(({ sample: { date, project } }) => {
    const rank = split === "date" ? Date.parse(date ?? "") : project ? 0 : Number.NaN;
    return Number.isNaN(rank) ? Number.MAX_SAFE_INTEGER : rank;
  });
  return rows.toSorted((a, b) => ranks[a] - ranks[b]);
}

/**
 * Two kept rows of opposite labels can still be equal once renamed, and must not straddle the split. Where one has no
 * relatives they are placed together. Joining whole groups would chain most of SARD into one, so otherwise a twin in a
 * later part is removed.
 */
function splitKept(corpus: Corpus, kept: number[], { split: method, seed }: CleanPlanOptions): CleanPlan {
  const groups = originGroups(corpus.entries.map(({ sample }) => sample));
  const related = new Set(repeatedBy(kept, (row) => groups[row]).flat());
  const twins = repeatedBy(kept, (row) => corpus.entries[row].fingerprint).map(([a, b]): Link => [a, b]);
  const links = twins.filter((twin) => twin.some((row) => !related.has(row)));
  const split = splitCorpus(corpus, { method, seed, rows: kept, links, deduplicate: false, lenient: true });
  const partOf = new Map(splitNames.flatMap((name, part) => split[name].map((row) => [row, part] as const)));
  const leaks = twins.flatMap(([a, b]): RemovedRow[] => {
    const [partA, partB] = [partOf.get(a), partOf.get(b)];
    if (partA === undefined || partB === undefined || partA === partB) return [];
    return [{ row: partA > partB ? a : b, reason: "split-leak", of: partA > partB ? b : a }];
  });
  const [train, validation, test] = splitNames.map((name) => without(split[name], leaks));
  if (method !== "group" && (train.length === 0 || test.length === 0)) {
    throw new InputError(`${corpus.name} has too few ${method}s to hold one out. Use --split group.`);
  }
  return { parts: { train, validation, test }, removed: leaks.concat(split.removed) };
}

/** Every row of the corpus ends up in one part, or among the removed. */
export function planCleaning(corpus: Corpus, options: CleanPlanOptions): CleanPlan {
  const malformed = corpus.entries.flatMap(({ sample }, row): RemovedRow[] =>
    options.dropMalformed && isMalformed(sample) ? [{ row, reason: "malformed" }] : [],
  );
  const whole = without(range(corpus.entries.length), malformed);
  const cleaning = cleanRows(corpus, inOrderOfPreference(corpus, whole, options.split));
  const { parts, removed } = splitKept(corpus, cleaning.kept, options);
  return { parts, removed: malformed.concat(cleaning.removed, removed).sort(byRow) };
}
