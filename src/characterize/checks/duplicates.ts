/** Samples that repeat an earlier one of the same label. */

import { groupBy } from "../../base/collections.ts";
import { counted } from "../../base/format.ts";
import { type CopyKind, copyKinds } from "../copies.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, samplesOutOf } from "../finding.ts";

const meanings: Record<CopyKind, string> = {
  exact: "Their tokens are equal, apart from layout, comments and give-away names.",
  renamed: "Their tokens are equal once variables and functions are renamed.",
  near: "They share at least 80% of their distinct tokens, and 70% when repeats count.",
};

export function checkDuplicates({ corpus: { entries }, copies }: Evidence): Finding[] {
  return copyKinds.flatMap((kind): Finding[] => {
    const found = copies.filter((copy) => copy.kind === kind);
    if (found.length === 0) return [];
    const sets = [...groupBy(found, (copy) => copy.of).values()].sort((a, b) => b.length - a.length);
    return [
      {
        check: `${kind}-duplicates`,
        severity: "warning",
        summary: `The ${kind} duplicates of ${counted(sets.length, "original")} make up ${samplesOutOf(found.length, entries.length)}.`,
        explanation: `${meanings[kind]} A random split puts copies on both sides, so a detector scores by recall alone. \`vulnassay clean\` keeps one of each.`,
        count: found.length,
        measures: { share: found.length / entries.length, sets: sets.length, largestSet: sets[0].length + 1 },
        examples: examplesOf(sets, ([{ row, of }, ...rest]) =>
          exampleOf(
            entries[row].sample,
            `Repeats ${entries[of].sample.id}, which has ${counted(rest.length + 1, `${kind} duplicate`)}.`,
          ),
        ),
      },
    ];
  });
}
