/** Unbalanced braces that predict the label: lines were lost from one class when the dataset was extracted. */

import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";
import { termsOf } from "../terms.ts";

const states = new Map([
  ["unbalanced", "unbalanced braces or brackets"],
  ["cut-at-start", "a missing start"],
  ["cut-at-end", "a missing end"],
]);

export function checkBraces(evidence: Evidence): Finding[] {
  return findShortcut(evidence, {
    check: "shortcut-braces",
    subject: "Unbalanced braces and truncation",
    terms: termsOf(evidence.raw.completeness, (state) => [states.get(state ?? "") ?? "a whole function"]),
    advice:
      "The classes were extracted in different ways. Extract both again, or use `vulnassay clean --drop-malformed`.",
  });
}
