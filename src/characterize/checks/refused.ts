/** Samples past the parser's limits of size or nesting. */

import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, samplesOutOf } from "../finding.ts";

export function checkRefused({ corpus: { entries } }: Evidence): Finding[] {
  const found = entries.flatMap(({ sample, refused }) => (refused ? [{ sample, refused }] : []));
  if (found.length === 0) return [];
  const vulnerable = found.filter(({ sample }) => sample.label === 1).length;
  return [
    {
      check: "refused",
      severity: "note",
      summary: `The parser refused ${samplesOutOf(found.length, entries.length)} as too large or too deeply nested, ${vulnerable} of them vulnerable.`,
      explanation: "They keep their tokens, but have no features, syntax tree, graph or slices.",
      count: found.length,
      measures: { vulnerable, safe: found.length - vulnerable },
      examples: examplesOf(found, ({ sample, refused }) => exampleOf(sample, refused)),
    },
  ];
}
