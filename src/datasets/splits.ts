/** Training, validation and test rows: 70/10/20, the paper's 80/20 with an eighth of the 80 set aside. */

import { groupBy, range } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import { counted } from "../base/format.ts";
import { createRandom, type Random, shuffled } from "../base/random.ts";
import type { Subset } from "./corpus.ts";
import { type Duplicate, surplusRows } from "./duplicates.ts";
import { components, type Link, originGroups, sharedValues } from "./groups.ts";
import { cutGroups, dealGroups, type Group } from "./partition.ts";
import { type Sample, type SplitMethod, splitNames } from "./sample.ts";

export interface SplitOptions {
  /** Default: group. */
  method?: SplitMethod;
  seed?: number;
  /** The rows to split. Default: all. */
  rows?: readonly number[];
  /** Default: true, except for the methods given and random. */
  deduplicate?: boolean;
  /** More pairs of rows that must land in one part, such as near duplicates. Given and random do not heed them. */
  links?: readonly Link[];
  /** Accept a part that is empty or of one class, where the data allow no better. */
  lenient?: boolean;
}

export interface Removal {
  row: number;
  reason: Duplicate["reason"] | "no-project" | "no-date" | "no-split";
  /** For a duplicate or a conflict, the copy that stays. */
  of?: number;
}

/** Rows of `entries`, ascending. */
export interface Split {
  train: number[];
  validation: number[];
  test: number[];
  removed: Removal[];
}

/** What a method works from. `groups` are the origin groups joined by the caller's links. */
interface Setting {
  samples: Sample[];
  groups: Uint32Array;
  random: Random;
}

interface Method {
  /** The field that the method needs, and each row's value of it. A row without one is removed. */
  needs?: { field: "project" | "date" | "split"; valuesOf: (setting: Setting) => (number | undefined)[] };
  keepsDuplicates?: boolean;
  divide: (setting: Setting, rows: number[], values: (number | undefined)[]) => number[][];
  /** What to do when a part lacks a class. */
  remedy: string;
}

const shares = [0.7, 0.1, 0.2];

const methods: Record<SplitMethod, Method> = {
  group: {
    divide: (setting, rows) => deal(setting, rows, setting.groups, shares),
    remedy: "Each class needs distinct samples in at least three groups (commits, CVEs or test cases). Add data.",
  },
  project: {
    needs: { field: "project", valuesOf: projectsOf },
    divide: divideByProject,
    remedy: "At least two projects must hold several samples of each class. Add data, or use --split group.",
  },
  date: {
    needs: { field: "date", valuesOf: latestDatesOf },
    divide: divideByDate,
    remedy: "Both classes must occur in three successive periods. Add data, or use --split group.",
  },
  given: {
    needs: {
      field: "split",
      valuesOf: ({ samples }) => samples.map(({ split }) => split && splitNames.indexOf(split)),
    },
    keepsDuplicates: true,
    divide: divideAsGiven,
    remedy: "Mend the split that it ships with, or use --split group.",
  },
  random: {
    keepsDuplicates: true,
    divide: (setting, rows) => deal(setting, rows, range(setting.samples.length), shares),
    remedy: "Each class needs at least three samples. Add data.",
  },
};

export function splitCorpus(corpus: Subset & { name?: string }, options: SplitOptions = {}): Split {
  const { method: methodName = "group", seed = 1, links = [], lenient = false } = options;
  const { name = "The dataset" } = corpus;
  const method = methods[methodName];
  const samples = corpus.entries.map((entry) => entry.sample);
  let rows = options.rows?.toSorted((a, b) => a - b) ?? range(samples.length);
  if (!lenient) requireBothClasses(name, samples, rows);
  const groups = components(samples.length, [...sharedValues(samples), ...links]);
  const setting = { samples, groups, random: createRandom(seed, "split") };

  let removed: Removal[] = [];
  const remove = (removals: Removal[]): void => {
    const gone = new Set(removals.map(({ row }) => row));
    rows = rows.filter((row) => !gone.has(row));
    removed = removed.concat(removals);
  };
  const values = method.needs?.valuesOf(setting) ?? [];
  if (method.needs) {
    const { field } = method.needs;
    remove(rows.filter((row) => values[row] === undefined).map((row) => ({ row, reason: `no-${field}` })));
    if (rows.length === 0 && removed.length > 0) {
      throw new InputError(`${name} gives no ${field} for any sample. Add a ${field} column, or use --split group.`);
    }
  }
  if (options.deduplicate ?? !method.keepsDuplicates) {
    const origins = originGroups(samples);
    const ranks = rankGroups(origins, createRandom(seed, "duplicates"), methodName === "date" ? values : []);
    remove(surplusRows(corpus, rows, (row) => ranks[origins[row]]));
  }

  const parts = method.divide(setting, rows, values).map((part) => part.sort((a, b) => a - b));
  const wanting = lenient ? undefined : describeWantingPart(samples, parts);
  if (wanting) throw new InputError(`${name} cannot be split (${methodName}): ${wanting}. ${method.remedy}`);
  const [train, validation, test] = parts;
  return { train, validation, test, removed: removed.sort((a, b) => a.row - b.row) };
}

/** The test rows that share neither their tokens nor their origin with a training or validation row. */
export function leakFreeRows({ entries }: Subset, split: Omit<Split, "removed">): number[] {
  const groups = originGroups(entries.map((entry) => entry.sample));
  const fitted = split.train.concat(split.validation);
  const seenGroups = new Set(fitted.map((row) => groups[row]));
  const seenTokens = new Set(fitted.map((row) => entries[row].fingerprint));
  return split.test.filter((row) => !seenGroups.has(groups[row]) && !seenTokens.has(entries[row].fingerprint));
}

/** A random rank for each group; with `times`, earlier groups rank first, so that old code is never tested on. */
function rankGroups(groups: Uint32Array, random: Random, times: (number | undefined)[]): Uint32Array {
  const timeOf = new Map(Array.from(groups, (group, row) => [group, times[row] ?? 0]));
  const order = shuffled(random, timeOf).sort(([, a], [, b]) => a - b);
  const ranks = new Uint32Array(order.length);
  for (const [rank, [group]] of order.entries()) ranks[group] = rank;
  return ranks;
}

function groupsOf(samples: Sample[], rows: number[], keys: ArrayLike<number | undefined>): Group[] {
  return Array.from(groupBy(rows, (row) => keys[row]).values(), (members) => {
    const vulnerable = members.filter((row) => samples[row].label === 1).length;
    return { rows: members, sizes: [members.length - vulnerable, vulnerable] };
  });
}

function rowsOf(groups: Group[]): number[] {
  return groups.flatMap((group) => group.rows);
}

function deal(setting: Setting, rows: number[], keys: ArrayLike<number | undefined>, parts: number[]): number[][] {
  return dealGroups(groupsOf(setting.samples, rows, keys), parts, setting.random).map(rowsOf);
}

function carveValidation(setting: Setting, fitted: number[]): number[][] {
  return deal(setting, fitted, setting.groups, [7 / 8, 1 / 8]);
}

/** Projects that share a group count as one, and a row with no project of its own takes its group's. */
function projectsOf({ samples, groups }: Setting): (number | undefined)[] {
  const links = Array.from(sharedValues(samples, ["project"]), ([a, b]): Link => [groups[a], groups[b]]);
  const projects = components(samples.length, links);
  const named = new Set(groups.filter((_, row) => samples[row].project?.trim()));
  return Array.from(groups, (group) => (named.has(group) ? projects[group] : undefined));
}

/** With too few projects for three parts, validation rows come from the training projects. */
function divideByProject(setting: Setting, rows: number[], projects: (number | undefined)[]): number[][] {
  const parts = deal(setting, rows, projects, shares);
  if (!describeWantingPart(setting.samples, parts)) return parts;
  const [fitted, test] = deal(setting, rows, projects, [0.8, 0.2]);
  return [...carveValidation(setting, fitted), test];
}

/** A group is as late as its latest row, so nothing in training is later than the test period. */
function latestDatesOf({ samples, groups }: Setting): (number | undefined)[] {
  const latest = new Map<number, number>();
  for (const [row, { date }] of samples.entries()) {
    const time = Date.parse(date ?? "");
    if (!Number.isNaN(time)) latest.set(groups[row], Math.max(time, latest.get(groups[row]) ?? time));
  }
  return Array.from(groups, (group) => latest.get(group));
}

function divideByDate({ samples }: Setting, rows: number[], times: (number | undefined)[]): number[][] {
  const inOrder = rows.toSorted((a, b) => (times[a] ?? 0) - (times[b] ?? 0));
  return cutGroups(groupsOf(samples, inOrder, times), shares).map(rowsOf);
}

function divideAsGiven(setting: Setting, rows: number[], given: (number | undefined)[]): number[][] {
  const [train, validation, test] = splitNames.map((_, part) => rows.filter((row) => given[row] === part));
  return validation.length > 0 ? [train, validation, test] : [...carveValidation(setting, train), test];
}

const classNames = ["safe", "vulnerable"];

function missingClass(samples: Sample[], rows: readonly number[]): string | undefined {
  return classNames.find((_, label) => !rows.some((row) => samples[row].label === label));
}

function requireBothClasses(name: string, samples: Sample[], rows: number[]): void {
  const missing = missingClass(samples, rows);
  if (!missing) return;
  throw new InputError(
    `${name} has only one class: no ${missing} sample among its ${counted(rows.length, "sample")}. Add some, or name the right column with --label-column.`,
  );
}

function describeWantingPart(samples: Sample[], parts: number[][]): string | undefined {
  for (const [i, part] of parts.entries()) {
    const missing = missingClass(samples, part);
    if (missing) return `its ${splitNames[i]} part would ${part.length > 0 ? `hold no ${missing} sample` : "be empty"}`;
  }
  return undefined;
}
