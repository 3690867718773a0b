import { counted, formatCount, formatPercent } from "../base/format.ts";
import type { Label, Sample } from "../datasets/sample.ts";

export interface Example {
  /** A sample's id, or the file and position of a row that gave no sample. */
  id: string;
  label?: Label;
  /** What is the matter with this row. */
  note: string;
  /** The first lines of its code. */
  excerpt?: string;
}

/** The one shape of an audit result, for the terminal, JSON and the report. */
export interface Finding {
  check: string;
  /** A warning distorts a detector's scores; a note only describes the dataset. */
  severity: "warning" | "note";
  /** One sentence with this dataset's figures. */
  summary: string;
  /** What the check means, why it matters, and what to do. */
  explanation: string;
  /** Samples affected. */
  count: number;
  measures: Record<string, number | null>;
  /** The worst first. */
  examples: Example[];
}

const mostExamples = 10;
const excerptLines = 8;
const excerptLength = 600;

export function exampleOf({ id, label, code }: Sample, note: string): Example {
  const lines = code.slice(0, excerptLength).split(/\r\n?|\n/);
  const excerpt = lines.filter((line) => line.trim()).slice(0, excerptLines);
  return { id, label, note, excerpt: excerpt.join("\n") };
}

/** The first few items, as examples. */
export function examplesOf<T>(items: readonly T[], describe: (item: T) => Example): Example[] {
  return items.slice(0, mostExamples).map(describe);
}

/** "12 samples (3.0%)" */
export function samplesOutOf(count: number, total: number): string {
  return `${counted(count, "sample")} (${formatPercent(count / total)})`;
}

/** "3 cut at the end, 1 unbalanced": the kinds that occur, each after its count. */
export function listCounts(counts: Iterable<readonly [kind: string, count: number]>): string {
  return [...counts].flatMap(([kind, count]) => (count > 0 ? `${formatCount(count)} ${kind}` : [])).join(", ");
}
