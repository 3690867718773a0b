/** Samples that another dataset holds too. */

import { groupBy, range } from "../../base/collections.ts";
import { formatCount } from "../../base/format.ts";
import { type Corpus, type Entry, subset } from "../../datasets/corpus.ts";
import { nearMatchesIn } from "../../datasets/near-duplicates.ts";
import { type CopyKind, copyKinds } from "../copies.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, listCounts, samplesOutOf } from "../finding.ts";

interface Match {
  entry: Entry;
  twin: Entry;
  kind: CopyKind;
}

/** Exact matches first, then renamed, then near. Labels play no part: either one is a leak. */
function matchesBetween(corpus: Corpus, other: Corpus): Match[] {
  const textOf = ({ words }: Corpus, { tokens }: Entry): string => Array.from(tokens, (id) => words[id]).join("\n");
  const theirs = groupBy(other.entries, (entry) => entry.fingerprint);
  const matches: Match[] = [];
  for (const [fingerprint, ours] of groupBy(corpus.entries, (entry) => entry.fingerprint)) {
    const twins = theirs.get(fingerprint);
    if (!twins) continue;
    const byText = new Map(twins.map((twin) => [textOf(other, twin), twin]));
    for (const entry of ours) {
      const twin = byText.get(textOf(corpus, entry));
      matches.push({ entry, twin: twin ?? twins[0], kind: twin ? "exact" : "renamed" });
    }
  }
  const rest = range(corpus.entries.length).filter((row) => !theirs.has(corpus.entries[row].fingerprint));
  for (const [i, row] of nearMatchesIn(other, subset(corpus, rest)).entries()) {
    if (row !== undefined) matches.push({ entry: corpus.entries[rest[i]], twin: other.entries[row], kind: "near" });
  }
  return matches.sort((a, b) => copyKinds.indexOf(a.kind) - copyKinds.indexOf(b.kind));
}

export function checkOverlap({ corpus, others }: Evidence): Finding[] {
  return others.flatMap((other): Finding[] => {
    const matches = matchesBetween(corpus, other);
    if (matches.length === 0) return [];
    const kinds = copyKinds.map((kind) => [kind, matches.filter((match) => match.kind === kind).length] as const);
    const opposed = matches.filter(
      ({ entry, twin, kind }) => kind === "exact" && entry.sample.label !== twin.sample.label,
    ).length;
    const aside = opposed > 0 ? `; the label differs for ${formatCount(opposed)} of the exact ones` : "";
    return [
      {
        check: "cross-dataset-duplicates",
        severity: "warning",
        summary: `${other.name} holds duplicates of ${samplesOutOf(matches.length, corpus.entries.length)}: ${listCounts(kinds)}${aside}.`,
        explanation:
          "A detector trained on one of these datasets has already seen part of the other. A study removes exact and renamed duplicates from its outside set.",
        count: matches.length,
        measures: {
          share: matches.length / corpus.entries.length,
          ...Object.fromEntries(kinds),
          oppositeLabels: opposed,
        },
        examples: examplesOf(matches, ({ entry, twin: { sample }, kind }) =>
          exampleOf(entry.sample, `${other.name} has it as ${sample.id} (${kind}), with label ${sample.label}.`),
        ),
      },
    ];
  });
}
