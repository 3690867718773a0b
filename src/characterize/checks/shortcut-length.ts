/** A length that predicts the label. */

import { formatCount } from "../../base/format.ts";
import { spreadOf } from "../../stats/effect-size.ts";
import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";
import { termsOf } from "../terms.ts";

/** Bands half an octave wide. */
function bandOf(length: number): string {
  const band = Math.floor(2 * Math.log2(Math.max(length, 1)));
  return `${formatCount(Math.ceil(2 ** (band / 2)))} to ${formatCount(Math.ceil(2 ** ((band + 1) / 2)) - 1)} tokens`;
}

export function checkLength(evidence: Evidence): Finding[] {
  const { entries } = evidence.corpus;
  const [safe, vulnerable] = [0, 1].map((label) => {
    const lengths = entries.filter(({ sample }) => sample.label === label).map(({ tokens }) => tokens.length);
    return formatCount(spreadOf(lengths)?.median ?? 0);
  });
  return findShortcut(evidence, {
    check: "shortcut-length",
    subject: "Length",
    terms: termsOf(entries, ({ tokens }) => [bandOf(tokens.length)]),
    detail: `the median is ${vulnerable} tokens if vulnerable and ${safe} if safe`,
    advice: "Judge a detector against the length baseline, and by its AUC on length-matched pairs.",
  });
}
