/** How a dataset's code parses, and how complex it is: the paper's five features and lines of code. */

import { groupBy } from "../base/collections.ts";
import type { Features } from "../code/analysis.ts";
import type { ParseStatus } from "../code/syntax.ts";
import type { Entry, Subset } from "../datasets/corpus.ts";
import { cliffsDelta, type Effect, type Spread, spreadOf } from "../stats/effect-size.ts";

export const featureNames = ["cyclomatic", "essential", "lines", "codeLines", "countInput", "countOutput"] as const;
export type FeatureName = (typeof featureNames)[number];

export type ParseCounts = Record<ParseStatus, number>;

/** Means over the samples that gave a function, under Understand's names. */
export interface AverageFeatures {
  avgCyclomatic: number | null;
  avgEssential: number | null;
  avgLine: number | null;
  avgCodeLines: number | null;
  avgCountInput: number | null;
  avgCountOutput: number | null;
}

export interface Distribution extends Spread {
  feature: FeatureName;
  vulnerable: Spread | null;
  safe: Spread | null;
  /** Positive when vulnerable samples have the higher values. */
  effect: Effect | null;
}

export interface PartSummary {
  parse: ParseCounts;
  parseByClass: { vulnerable: ParseCounts; safe: ParseCounts };
  features: AverageFeatures;
  /** Empty when no sample gave a function. */
  distributions: Distribution[];
}

export interface CodeSummary extends PartSummary {
  /** The samples that were past a size or nesting limit. */
  refused: { id: string; reason: string }[];
  /** The parts of a mixed dataset, such as SARD and NVD. Empty unless there are several. */
  parts: ({ part: string; samples: number; vulnerable: number } & PartSummary)[];
}

export function featureValues(entries: readonly Entry[], feature: keyof Features): number[] {
  return entries.flatMap(({ features }) => (features ? features[feature] : []));
}

function countParses(entries: readonly Entry[]): ParseCounts {
  const counts = { clean: 0, repaired: 0, partial: 0, failed: 0 };
  for (const { parse } of entries) if (parse) counts[parse]++;
  return counts;
}

function summarisePart(entries: readonly Entry[]): PartSummary {
  const vulnerable = entries.filter(({ sample }) => sample.label === 1);
  const safe = entries.filter(({ sample }) => sample.label === 0);
  const distributions = featureNames.flatMap((feature): Distribution[] => {
    const [high, low] = [featureValues(vulnerable, feature), featureValues(safe, feature)];
    const all = spreadOf(high.concat(low));
    if (!all) return [];
    return [{ feature, ...all, vulnerable: spreadOf(high), safe: spreadOf(low), effect: cliffsDelta(high, low) }];
  });
  const average = (name: FeatureName): number | null =>
    distributions.find(({ feature }) => feature === name)?.mean ?? null;
  return {
    parse: countParses(entries),
    parseByClass: { vulnerable: countParses(vulnerable), safe: countParses(safe) },
    features: {
      avgCyclomatic: average("cyclomatic"),
      avgEssential: average("essential"),
      avgLine: average("lines"),
      avgCodeLines: average("codeLines"),
      avgCountInput: average("countInput"),
      avgCountOutput: average("countOutput"),
    },
    distributions,
  };
}

export function summariseCode({ entries }: Subset): CodeSummary {
  const parts = groupBy(entries, ({ sample }) => sample.part ?? "other");
  return {
    ...summarisePart(entries),
    refused: entries.flatMap(({ sample, refused }) => (refused ? { id: sample.id, reason: refused } : [])),
    parts: [...(parts.size > 1 ? parts : [])].map(([part, members]) => ({
      part,
      samples: members.length,
      vulnerable: members.filter(({ sample }) => sample.label === 1).length,
      ...summarisePart(members),
    })),
  };
}
