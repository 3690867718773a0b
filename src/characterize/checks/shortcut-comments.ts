/** Comments that predict the label. */

import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";

export function checkComments(evidence: Evidence): Finding[] {
  return findShortcut(evidence, {
    check: "shortcut-comments",
    subject: "Comments in the raw text",
    terms: evidence.raw.comments,
    quoted: true,
    advice:
      "The detectors here never see comments, but a model that reads the published text does. `vulnassay clean` strips them.",
  });
}
