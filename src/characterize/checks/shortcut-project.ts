/** A project that predicts the label. */

import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";
import { termsOf } from "../terms.ts";

export function checkProject(evidence: Evidence): Finding[] {
  return findShortcut(evidence, {
    check: "shortcut-project",
    subject: "The project",
    terms: termsOf(evidence.corpus.entries, ({ sample }) => (sample.project ? [sample.project] : [])),
    quoted: true,
    advice:
      "The share of vulnerable samples differs between projects, and code shows where it came from. Try `--split project`.",
  });
}
