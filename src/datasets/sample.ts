import type { AnchorKind } from "../code/analysis.ts";

export type Label = 0 | 1;
export type Granularity = "function" | "slice";

export const splitNames = ["train", "validation", "test"] as const;
export type SplitName = (typeof splitNames)[number];

/** `random` is the paper's protocol: rows drawn one by one, duplicates kept. */
export const splitMethods = ["group", "project", "date", "given", "random"] as const;
export type SplitMethod = (typeof splitMethods)[number];

/** Where a sample came from, as far as its dataset tells. */
export interface Provenance {
  /** Samples of one origin, such as a SARD test case or a Juliet family. No split parts them. */
  group?: string;
  /** Shared by a vulnerable function and its fix. */
  pair?: string;
  commit?: string;
  cve?: string;
  /** As "CWE-787". */
  cwe?: string[];
  project?: string;
  /** ISO 8601. */
  date?: string;
  /** The split that the dataset ships with. */
  split?: SplitName;
  /** The part of a mixed dataset, such as "SARD" or "NVD". */
  part?: string;
}

/** One labelled function or slice. `convert` and `clean` write one of these per line. */
export interface Sample extends Provenance {
  /** Unique within its dataset. */
  id: string;
  code: string;
  label: Label;
  /** 1-based lines of `code`. */
  flawLines?: number[];
  /** The fix only added lines, so `flawLines` are those that depend on what it added. */
  flawLinesInferred?: boolean;
  /** Present when `code` is a slice or gadget, not a function. `line` counts within `code`. */
  slice?: { kind?: AnchorKind; anchor?: string; line?: number };
}

/** Why a row, file or function gave no sample. */
export type DropReason =
  "empty" | "unlabelled" | "other-language" | "bad-row" | "flaw-elsewhere" | "too-large" | "not-sampled";

export interface Drop {
  reason: DropReason;
  /** File and position. */
  where: string;
  detail?: string;
}

export function describeDrop({ where, detail }: Drop): string {
  return [where, detail].filter(Boolean).join(": ").replace(/\s+/g, " ");
}
