/** Samples of opposite labels that renaming makes equal. */

import { range } from "../../base/collections.ts";
import { holdsBothLabels, repeatedBy } from "../copies.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, samplesOutOf } from "../finding.ts";

export function checkNameOnlyDifferences({ corpus, conflicts }: Evidence): Finding[] {
  const { entries } = corpus;
  const reported = new Set(conflicts.flat());
  const found = repeatedBy(range(entries.length), (row) => entries[row].fingerprint)
    .filter((rows) => holdsBothLabels(corpus, rows))
    .flatMap((rows) => {
      const twins = [1, 0].map((label) => rows.find((row) => entries[row].sample.label === label) as number);
      return rows.flatMap((row) => (reported.has(row) ? [] : [{ row, twin: twins[entries[row].sample.label] }]));
    });
  if (found.length === 0) return [];
  return [
    {
      check: "name-only-differences",
      severity: "note",
      summary: `Only names set ${samplesOutOf(found.length, entries.length)} apart from a sample of the other label.`,
      explanation:
        "A detector that renames variables and functions, as `vuldeepecker` and `sysevr` do, cannot tell them apart. `bgru` keeps names.",
      count: found.length,
      measures: { share: found.length / entries.length },
      examples: examplesOf(found, ({ row, twin }) =>
        exampleOf(entries[row].sample, `Equals ${entries[twin].sample.id} once renamed.`),
      ),
    },
  ];
}
