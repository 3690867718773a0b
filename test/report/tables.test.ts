import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { csvOf } from "../../src/report/csv.ts";
import { latexOf } from "../../src/report/latex.ts";
import { html } from "../../src/report/markup.ts";
import { count, fixed, percent, signed } from "../../src/report/table.ts";
import { textsOf } from "./reading.ts";

const table = {
  id: "scores",
  title: "Scores",
  caption: "At 95%.",
  columns: ["Set", "Model", ["Own", "AUC"], ["Own", "Gain"]],
  keys: 1,
  rows: [
    { cells: ["a_1", "x", { ...fixed(0.75, 2, [0.7, 0.8]), flag: "Poor." }, signed(-0.5, 1)] },
    { cells: ["a_1", "y", fixed(null), count(12345)] },
    { cells: ["b", "x", percent(0.123), fixed(Number.NaN)] },
  ],
};
const holding = (text) => ({ ...table, columns: ["Name", "n"], rows: [{ cells: [text, count(1)] }] });
const awkward = fc.string({ unit: fc.constantFrom(..."=+-@\t\r\n ,\"'<>&\\{}$#^_%~[]*|`a1") });

describe("CSV", () => {
  it("gives intervals and flags their own columns, and keeps numbers as numbers", () => {
    expect(csvOf(table).split("\r\n")).toEqual([
      "Set,Model,Own: AUC,Own: AUC low,Own: AUC high,Own: AUC flag,Own: Gain",
      "a_1,x,0.75,0.7,0.8,Poor.,-0.5",
      "a_1,y,,,,,12345",
      "b,x,12.3,,,,",
      "",
    ]);
  });

  it("keeps any text whole, and never as a formula", () => {
    fc.assert(
      fc.property(awkward, (text) => {
        const [, [read]] = Papa.parse(csvOf(holding(text)), { delimiter: ",", newline: "\r\n" }).data;
        expect([text, `'${text}`]).toContain(read);
        expect(read).not.toMatch(/^\s*[=+\-@]/);
      }),
    );
  });
});

describe("LaTeX", () => {
  it("is a booktabs table, with intervals under their values", () => {
    const lines = latexOf(table).split("\n");
    expect(lines).toContain(String.raw`\caption{Scores. At 95\%.}`);
    expect(lines.slice(6, -3).join("\n")).toBe(String.raw`\begin{tabular}{llrr}
\toprule
\multicolumn{2}{c}{} & \multicolumn{2}{c}{Own} \\
\cmidrule(lr){3-4}
Set & Model & AUC & Gain \\
\midrule
a\_1 & x & $^\dagger$0.75 & $-$0.5 \\
 &  & {\tiny {[}0.70, 0.80]} &  \\
 & y & \textendash{} & 12,345 \\
\midrule
b & x & 12.3 & \textendash{} \\
\bottomrule
\end{tabular}`);
  });

  it("leaves no command, comment, group or optional argument in any text", () => {
    const harmless = /\\text[a-z]+\{\}|\\texttt\{\\char34\}|\\[{}$&#_%]|\{[[*]?\}/g;
    fc.assert(
      fc.property(awkward, (text) => {
        const row = latexOf(holding(text)).split("\\midrule\n")[1].split(" & 1 \\\\\n\\bottomrule")[0];
        expect(row.replace(harmless, "x")).not.toMatch(/[\\{}$&#^_%~<>|"`\n]|^\s*[[*]|--/);
      }),
      { examples: [[" [1pt]"], ["\n*"], ["a---b"]] },
    );
  });
});

describe("markup", () => {
  it("keeps any text as text", () => {
    fc.assert(
      fc.property(awkward, (text) => {
        const read = textsOf(html`<a b="${text}" c='${text}'>${[html`<i>${text}</i>`, false, null]}</a>`).join("");
        expect(read).toBe(text.replace(/\r\n?/g, "\n"));
      }),
    );
  });

  it("replaces what XML cannot hold", () => {
    expect(textsOf(html`<a>${"\0\f\ud800\uffff😀"}</a>`)).toEqual(["\ufffd\ufffd\ufffd\ufffd😀"]);
  });
});
