/** The dataset card of a clean copy. Its front matter tells Hugging Face which files are data, and their columns. */

import { stringify } from "yaml";
import { formatCount } from "../../base/format.ts";
import { version } from "../../base/paths.ts";
import type { Counts } from "../../datasets/corpus.ts";
import type { DropReason, Sample, SplitName } from "../../datasets/sample.ts";
import type { RemovalReason } from "./decide.ts";
import type { CleanSplitMethod } from "./options.ts";

export interface CleanSummary {
  name: string;
  /** Of the input's samples. */
  fingerprint: string;
  split: CleanSplitMethod;
  seed: number;
  /** read = kept + dropped, where `dropped` covers both reading and cleaning. */
  counts: Omit<Counts, "dropped"> & { dropped: Partial<Record<DropReason | RemovalReason, number>> };
  /** An empty part has no file, and is not listed. */
  splits: { name: SplitName; file: string; samples: number; vulnerable: number }[];
}

const text = { dtype: "string" };

const columns: Record<keyof Sample, [type: object, meaning: string]> = {
  id: [text, "The sample's id in the source"],
  code: [text, "C or C++ text"],
  label: [{ dtype: "int32" }, "1 vulnerable, 0 safe, as labelled in the source"],
  flawLines: [{ list: "int32" }, "1-based lines of `code` that hold the flaw"],
  flawLinesInferred: [{ dtype: "bool" }, "The fix only added lines, so the flaw lines were inferred"],
  group: [text, "Samples of one origin, such as a test case"],
  pair: [text, "Shared by a vulnerable function and its fix"],
  commit: [text, "The commit"],
  cve: [text, "The CVE"],
  cwe: [{ list: "string" }, "Kinds of weakness"],
  project: [text, "The project"],
  date: [text, "ISO 8601"],
  split: [text, "train, validation or test"],
  part: [text, "The part of a mixed dataset"],
  slice: [
    {
      struct: [
        { name: "kind", ...text },
        { name: "anchor", ...text },
        { name: "line", dtype: "int32" },
      ],
    },
    "The anchor, when `code` is a slice",
  ],
};

const reasons: Record<DropReason | RemovalReason, string> = {
  conflict: "Its tokens occur with both labels",
  duplicate: "A duplicate of a kept sample",
  "exact-duplicate": "Same tokens and label as another sample",
  "renamed-duplicate": "The same once variables and functions are renamed",
  "near-duplicate": "Nearly the same tokens as a kept sample of its label",
  "split-leak": "Differs only in names from a sample of the other label in an earlier part",
  malformed: "Not a whole function",
  "no-project": "No project to split by",
  "no-date": "No date to split by",
  "no-split": "In no part of the source's split",
  empty: "No code",
  unlabelled: "No label",
  "other-language": "Neither C nor C++",
  "bad-row": "The row could not be read",
  "flaw-elsewhere": "The flaw of its test case is in another function",
  "too-large": "Past the size limit",
  "not-sampled": "Outside the subsample",
};

const methods: Record<CleanSplitMethod, string> = {
  group: "Groups are drawn at random, stratified by label.",
  project: "No project of the test part is in another part.",
  date: "The oldest groups are for training and the newest for testing.",
};

/** Markdown shows any punctuation literally after a backslash. */
function literal(name: string): string {
  return name.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&#|!~$]/g, "\\$&");
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** JSON Lines has no schema, so the card declares one: a loader would guess it from the first rows alone. */
function frontMatter({ name, splits }: CleanSummary, used: (keyof Sample)[]): string {
  const features = used.map((column) => ({ name: column, ...columns[column][0] }));
  const metadata = {
    pretty_name: `${name} (cleaned)`,
    task_categories: ["text-classification"],
    tags: ["code", "vulnerability-detection"],
    configs: [{ config_name: "default", data_files: splits.map((part) => ({ split: part.name, path: part.file })) }],
    ...(splits.some(({ file }) => file.endsWith(".jsonl")) && { dataset_info: { features } }),
  };
  return stringify(metadata, { version: "1.1", aliasDuplicateObjects: false, blockQuote: false });
}

export function datasetCard(summary: CleanSummary, samples: readonly Sample[]): string {
  const { name, fingerprint, split, seed, counts, splits } = summary;
  const used = (Object.keys(columns) as (keyof Sample)[]).filter((column) =>
    samples.some((sample) => sample[column] !== undefined),
  );
  const parts = splits.map((part) => [`\`${part.file}\``, formatCount(part.samples), formatCount(part.vulnerable)]);
  const removals = Object.entries(counts.dropped).map(([reason, count]) => [
    `\`${reason}\``,
    formatCount(count),
    reasons[reason as RemovalReason],
  ]);
  const meanings = used.map((column) => [`\`${column}\``, columns[column][1]]);
  return `---
${frontMatter(summary, used)}---

# ${literal(name)} (cleaned)

A copy of ${literal(name)} written by vulnassay ${version} with \`clean --split ${split} --seed ${seed}\`. It keeps
${formatCount(counts.kept)} of the ${formatCount(counts.read)} samples read. The source's fingerprint is \`${fingerprint}\`.

## Splits

${table(["File", "Samples", "Vulnerable"], parts)}

Samples that share a commit, CVE, pair or test case are in one part. ${methods[split]}

## Removed

${removals.length > 0 ? table(["Reason", "Samples", "Meaning"], removals) : "Nothing was removed."}

\`removed.jsonl\` lists each one with its reason.

## Changes to the code

Comments, \`#include\` and \`#line\` directives, blank lines and trailing space are gone. Names and strings that state
the label are masked. Flaw lines count within the new text.

## Columns

${table(["Column", "Meaning"], meanings)}

## Limits

The labels are the source's and were not checked. Every column but \`code\` can give the label away, so do not train on
them. The source's licence applies, and its authors should be credited.
`;
}
