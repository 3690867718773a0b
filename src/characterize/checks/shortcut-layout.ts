/** Layout that predicts the label. */

import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { findShortcut } from "../shortcut.ts";
import { termsOf } from "../terms.ts";

function matches(pattern: RegExp): (code: string) => boolean {
  return (code) => pattern.test(code);
}

/** Fewer than a third of the line breaks stand alone. */
function hasDoubledNewlines(code: string): boolean {
  let [single, doubled] = [0, 0];
  for (let at = code.indexOf("\n"); at >= 0; at = code.indexOf("\n", at + 1)) {
    const next = code[at + 1] === "\r" ? at + 2 : at + 1;
    if (code[next] !== "\n") single++;
    else [at, doubled] = [next, doubled + 1];
  }
  return doubled > 2 * single;
}

/** Each habit gives a term whether present or absent, since either can be the tell-tale. */
const habits = Object.entries({
  "doubled newlines": hasDoubledNewlines,
  "blank lines": matches(/\n[ \t\r]*\n/),
  "line breaks": matches(/\S[ \t]*[\r\n]+[ \t]*\S/),
  "carriage returns": matches(/\r/),
  "indentation by tabs": matches(/\n\t/),
  "indentation by spaces": matches(/\n /),
  "lines indented by two spaces": matches(/\n {2}\S/),
  "lines indented by an odd number of spaces": matches(/\n (?: {2})*\S/),
  "trailing spaces": matches(/[ \t]\r?\n/),
  "whitespace at the start": (code: string) => /\s/.test(code.slice(0, 1)),
  "whitespace at the end": (code: string) => /\s/.test(code.slice(-1)),
  "spaces before semicolons": matches(/ ;/),
  "a brace that starts a line": matches(/\n\{/),
}).map(([name, test]) => ({ test, present: `with ${name}`, absent: `without ${name}` }));

function layoutOf(code: string): string[] {
  return habits.map(({ test, present, absent }) => (test(code) ? present : absent));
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
