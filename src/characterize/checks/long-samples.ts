/** Samples longer than a sequence detector reads, and those that the cut makes equal to one of the other label. */

import { range } from "../../base/collections.ts";
import { counted } from "../../base/format.ts";
import { cutLength } from "../../detectors/passages.ts";
import { holdsBothLabels, keyOfTokens, repeatedBy } from "../copies.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, samplesOutOf } from "../finding.ts";

/** From this share of the samples up, collisions put a noticeable ceiling on a detector's score. */
const seriousShare = 0.01;

export function checkLongSamples({ corpus, conflicts }: Evidence): Finding[] {
  const { entries } = corpus;
  const reaching = range(entries.length).filter((row) => entries[row].tokens.length >= cutLength);
  const cut = reaching.filter((row) => entries[row].tokens.length > cutLength);
  if (cut.length === 0) return [];
  const equalUncut = new Set(conflicts.flat());
  const colliding = new Set(
    repeatedBy(reaching, (row) => keyOfTokens(entries[row].tokens.subarray(0, cutLength)))
      .filter((rows) => holdsBothLabels(corpus, rows))
      .flat()
      .filter((row) => !equalUncut.has(row)),
  );
  const collidingShare = colliding.size / entries.length;
  const lengthOf = (row: number): number => entries[row].tokens.length;
  const worst = cut.toSorted(
    (a, b) => Number(colliding.has(b)) - Number(colliding.has(a)) || lengthOf(b) - lengthOf(a),
  );
  return [
    {
      check: "long-samples",
      severity: collidingShare >= seriousShare ? "warning" : "note",
      summary: `The cut at ${cutLength} tokens shortens ${samplesOutOf(cut.length, entries.length)}, and makes ${samplesOutOf(colliding.size, entries.length)} collide with one of the other label.`,
      explanation:
        "A sequence detector reads only the start of a long function, and misses a flaw that comes later. Slices and graph detectors reach the rest.",
      count: cut.length,
      measures: { share: cut.length / entries.length, colliding: colliding.size, collidingShare },
      examples: examplesOf(worst, (row) => {
        const aside = colliding.has(row) ? `; the first ${cutLength} also occur with the other label` : "";
        return exampleOf(entries[row].sample, `${counted(lengthOf(row), "token")}${aside}.`);
      }),
    },
  ];
}
