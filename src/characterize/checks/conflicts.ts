/** The same code with both labels. */

import { counted, formatCount } from "../../base/format.ts";
import { holdsBothLabels, repeatedBy } from "../copies.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, samplesOutOf } from "../finding.ts";

export function checkConflicts({ corpus, conflicts }: Evidence): Finding[] {
  if (conflicts.length === 0) return [];
  const { entries } = corpus;
  const count = conflicts.flat().length;
  const verbatim = conflicts
    .flatMap((rows) => repeatedBy(rows, (row) => entries[row].sample.code))
    .filter((rows) => holdsBothLabels(corpus, rows)).length;
  const bodies = counted(conflicts.length, "body", "bodies");
  const aside = verbatim === conflicts.length ? "" : ` (${formatCount(verbatim)} character for character)`;
  return [
    {
      check: "conflicting-labels",
      severity: "warning",
      summary: `Conflicting labels on ${bodies}${aside}: ${samplesOutOf(count, entries.length)} have the same tokens as one of the other label.`,
      explanation:
        "No detector can get both labels right. Either one is wrong, or the flaw lies outside the sample. `vulnassay clean` removes all of them.",
      count,
      measures: { bodies: conflicts.length, verbatimBodies: verbatim, share: count / entries.length },
      examples: examplesOf(
        conflicts.toSorted((a, b) => b.length - a.length),
        (rows) => {
          const [safe, vulnerable] = [0, 1].map((label) =>
            rows.map((row) => entries[row].sample).filter((sample) => sample.label === label),
          );
          const counts = `${formatCount(vulnerable.length)} vulnerable, ${formatCount(safe.length)} safe`;
          return exampleOf(vulnerable[0], `Labelled safe as ${safe[0].id} (${counts}).`);
        },
      ),
    },
  ];
}
