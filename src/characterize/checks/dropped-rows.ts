/** Rows, files and functions that gave no sample. */

import { groupBy } from "../../base/collections.ts";
import type { DropReason } from "../../datasets/sample.ts";
import type { Evidence } from "../evidence.ts";
import { examplesOf, type Finding, samplesOutOf } from "../finding.ts";

type Wording = Pick<Finding, "check" | "severity" | "explanation"> & { cause: string };

const wordings: Partial<Record<DropReason, Wording>> = {
  "bad-row": {
    check: "bad-rows",
    severity: "warning",
    cause: "in malformed rows that could not be read",
    explanation: "Mend the file at the positions shown. The other rows were read as usual.",
  },
  empty: {
    check: "empty",
    severity: "warning",
    cause: "as empty",
    explanation: "They hold no code, which often means that extraction failed.",
  },
  "too-large": {
    check: "too-large",
    severity: "warning",
    cause: "as past the size limit",
    explanation: "They are far larger than any function. Check that the right column holds the code.",
  },
  unlabelled: {
    check: "unlabelled",
    severity: "note",
    cause: "as unlabelled",
    explanation: "Nothing says whether they are vulnerable, and an unknown label is never taken for safe.",
  },
  "other-language": {
    check: "other-language",
    severity: "note",
    cause: "as neither C nor C++",
    explanation: "Only C and C++ are analysed.",
  },
  "flaw-elsewhere": {
    check: "flaw-elsewhere",
    severity: "note",
    cause: "because the flaw of their test case lies in another function",
    explanation: "They are on the flawed path but hold no flaw line, so neither label fits.",
  },
};

export function checkDroppedRows({ corpus: { drops, counts } }: Evidence): Finding[] {
  return [...groupBy(drops, (drop) => drop.reason)].flatMap(([reason, found]): Finding[] => {
    if (!wordings[reason]) return [];
    const { cause, ...wording } = wordings[reason];
    return [
      {
        ...wording,
        summary: `Reading dropped ${samplesOutOf(found.length, counts.read)} ${cause}, the first at ${found[0].where}.`,
        count: found.length,
        measures: { share: found.length / counts.read },
        examples: examplesOf(found, ({ where, detail }) => ({ id: where, note: detail ?? `Dropped ${cause}.` })),
      },
    ];
  });
}
