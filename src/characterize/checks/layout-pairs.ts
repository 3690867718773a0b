/** Fixes that change no token. */

import { counted } from "../../base/format.ts";
import type { Sample } from "../../datasets/sample.ts";
import { holdsBothLabels, repeatedBy } from "../copies.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding } from "../finding.ts";

export function checkLayoutPairs({ corpus, conflicts }: Evidence): Finding[] {
  const sampleAt = (row: number): Sample => corpus.entries[row].sample;
  const pairs = conflicts
    .flatMap((rows) => repeatedBy(rows, (row) => sampleAt(row).pair ?? row))
    .filter((rows) => holdsBothLabels(corpus, rows));
  if (pairs.length === 0) return [];
  return [
    {
      check: "layout-only-pairs",
      severity: "warning",
      summary: `In ${counted(pairs.length, "pair")} the fix changes only layout (whitespace), comments or text that a detector never sees.`,
      explanation:
        "The commit touched the function without mending it, so the vulnerable label is probably wrong and there is no flaw line. `vulnassay clean` removes both halves.",
      count: pairs.flat().length,
      measures: { pairs: pairs.length },
      examples: examplesOf(pairs, ([first, second]) =>
        exampleOf(sampleAt(first), `Has the same tokens as ${sampleAt(second).id}.`),
      ),
    },
  ];
}
