/** Layout that predicts the label. */

import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";
import { termsOf } from "../terms.ts";

/** Each habit gives a term whether present or absent, since either can be the tell-tale. */
const habits: [pattern: RegExp, name: string][] = [
  [/\r/, "carriage returns"],
  [/\n\t/, "indentation by tabs"],
  [/\n /, "indentation by spaces"],
  [/[ \t]\r?\n/, "trailing spaces"],
  [/^\s/, "white space at the start"],
  [/\s$/, "white space at the end"],
  [/ ;/, "spaces before semicolons"],
  [/\n\{/, "a brace that starts a line"],
];

function layoutOf(code: string): string[] {
  const terms = habits.map(([pattern, name]) => `${pattern.test(code) ? "with" : "without"} ${name}`);
  const lines = code.trim().split(/\r\n?|\n/);
  const blank = lines.filter((line) => !line.trim()).length;
  if (lines.length === 1) return [...terms, "on one line"];
  const indent = /\n( +)\S/.exec(code)?.[1].length;
  return [
    ...terms,
    `${blank >= 0.4 * lines.length ? "with" : "without"} doubled newlines`,
    `${blank > 0 ? "with" : "without"} blank lines`,
    ...(indent ? [`first indented by ${indent}`] : []),
  ];
}

export function checkLayout(evidence: Evidence): Finding[] {
  return findShortcut(evidence, {
    check: "shortcut-layout",
    subject: "Layout in the raw text",
    terms: termsOf(evidence.corpus.entries, ({ sample }) => layoutOf(sample.code)),
    advice:
      "The detectors here never see white space, but a model that reads the published text does. `vulnassay clean` removes blank lines and trailing space.",
  });
}
