/** Functions that are cut off, badly spliced or not functions at all. */

import { tally } from "../../base/collections.ts";
import { formatPercent } from "../../base/format.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, listCounts, samplesOutOf } from "../finding.ts";

const faults = new Map([
  ["cut-at-start", "cut at the start"],
  ["cut-at-end", "cut at the end"],
  ["unbalanced", "with unbalanced braces or brackets"],
  ["empty", "empty but for comments and directives"],
]);

export function checkMalformed({ corpus: { entries }, raw }: Evidence): Finding[] {
  const found = entries.flatMap(({ sample, parse, refused }, row) => {
    const unparsed = parse === "failed" && !refused ? "with no function to parse" : undefined;
    const fault = faults.get(raw.completeness[row] ?? "") ?? unparsed;
    return fault ? [{ sample, fault }] : [];
  });
  if (found.length === 0) return [];
  const [safeRate, vulnerableRate] = [0, 1].map((label) => {
    const size = entries.filter(({ sample }) => sample.label === label && !sample.slice).length;
    return size > 0 ? found.filter(({ sample }) => sample.label === label).length / size : null;
  });
  return [
    {
      check: "malformed",
      severity: "warning",
      summary: `Truncated or malformed code in ${samplesOutOf(found.length, entries.length)}, ${formatPercent(vulnerableRate)} of the vulnerable and ${formatPercent(safeRate)} of the safe: ${listCounts(tally(found.map(({ fault }) => fault)))}.`,
      explanation:
        "The flaw may be in the part that is missing, and features count only what is there. `vulnassay clean --drop-malformed` removes functions that are not whole.",
      count: found.length,
      measures: { share: found.length / entries.length, vulnerableRate, safeRate },
      examples: examplesOf(found, ({ sample, fault }) => exampleOf(sample, `A sample ${fault}.`)),
    },
  ];
}
