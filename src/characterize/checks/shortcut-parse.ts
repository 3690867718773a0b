/** A parse status that predicts the label. */

import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";
import { termsOf } from "../terms.ts";

export function checkParseStatus(evidence: Evidence): Finding[] {
  return findShortcut(evidence, {
    check: "shortcut-parse",
    subject: "Parse status",
    terms: termsOf(evidence.corpus.entries, ({ parse }) => (parse ? [`a ${parse} parse`] : [])),
    advice:
      "A tool that drops what it cannot parse also shifts the class balance, and one that keeps it learns from the damage.",
  });
}
