/** Which kinds of weakness the vulnerable samples cover. */

import { distinct, tally } from "../../base/collections.ts";
import { counted, formatCount, formatPercent } from "../../base/format.ts";
import type { Sample } from "../../datasets/sample.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding } from "../finding.ts";

const mostNamed = 5;
/** A score on fewer samples of a CWE than this says little. */
const fewSamples = 10;

export function checkCweCoverage({ corpus: { entries } }: Evidence): Finding[] {
  const vulnerable = entries.map(({ sample }) => sample).filter(({ label }) => label === 1);
  const known = vulnerable.filter(({ cwe }) => cwe?.length);
  if (known.length === 0) return [];
  const counts = [...tally(known.flatMap(({ cwe }) => distinct(cwe ?? [])))].sort((a, b) => b[1] - a[1]);
  const rare = counts.filter(([, count]) => count < fewSamples).length;
  const commonest = counts.slice(0, mostNamed).map(([cwe, count]) => `${cwe} (${formatCount(count)})`);
  const share = known.length / vulnerable.length;
  return [
    {
      check: "cwe-coverage",
      severity: "note",
      summary: `A CWE is given for ${formatPercent(share)} of the vulnerable samples: ${counted(counts.length, "kind")}, ${formatCount(rare)} with under ${fewSamples} samples, led by ${commonest.join(", ")}.`,
      explanation:
        "A detector's overall score reflects the commonest weaknesses. `vulnassay evaluate` gives scores by CWE.",
      count: known.length,
      measures: { share, kinds: counts.length, rareKinds: rare, commonestShare: counts[0][1] / known.length },
      examples: examplesOf(counts, ([cwe, count]) =>
        exampleOf(known.find((sample) => sample.cwe?.includes(cwe)) as Sample, `${cwe}: ${counted(count, "sample")}.`),
      ),
    },
  ];
}
