/** Names that predict the label: as published, and as they reach this package's detectors. */

import { isUserName } from "../../code/normalise.ts";
import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";

export function checkNames(evidence: Evidence): Finding[] {
  return findShortcut(evidence, {
    check: "shortcut-names",
    subject: "Names in the raw text",
    terms: evidence.raw.names,
    quoted: true,
    advice:
      "Any model that reads the published text sees these. `vulnassay clean` masks the names by which SARD and NVD state the label; others mark a project or a module.",
  });
}

export function checkVisibleNames(evidence: Evidence): Finding[] {
  const { words, entries } = evidence.corpus;
  const chosen = words.map((word) => isUserName(word) || word.endsWith('"'));
  const lastRow = new Int32Array(words.length).fill(-1);
  const documents = entries.map(({ tokens }, row) => {
    const ids: number[] = [];
    for (const id of tokens) {
      if (chosen[id] && lastRow[id] !== row) ids.push(id);
      lastRow[id] = row;
    }
    return new Uint32Array(ids);
  });
  return findShortcut(evidence, {
    check: "shortcut-visible-names",
    subject: "Names and strings that a detector sees",
    terms: { words, documents },
    quoted: true,
    advice:
      "These remain after give-away names are masked. Compare a detector with the bag-of-tokens baseline, and test it on another dataset.",
  });
}
