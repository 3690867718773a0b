/** A table as LaTeX, for the booktabs package. */

import { type Cell, groupsOf, intervalText, isNumeric, labelOf, printedRows, type Table, valueText } from "./table.ts";

const replacements = new Map([
  ...[..."{}$&#_%"].map((character) => [character, `\\${character}`] as const),
  // At the start of a row, these would be read as arguments of the \\ or the rule before it.
  ...[..."[*"].map((character) => [character, `{${character}}`] as const),
  ...Object.entries({
    "\\": "\\textbackslash{}",
    "^": "\\textasciicircum{}",
    "~": "\\textasciitilde{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    "|": "\\textbar{}",
    '"': "\\texttt{\\char34}",
    "`": "\\textasciigrave{}",
    "−": "$-$",
    "–": "\\textendash{}",
    "†": "\\dag{}",
    Δ: "$\\Delta$",
    δ: "$\\delta$",
    ρ: "$\\rho$",
  }),
]);

function textOf(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, " ")];
  const escaped = characters.map((character) => replacements.get(character) ?? character).join("");
  // Two hyphens would be set as a dash.
  return escaped.replace(/-(?=-)/g, "-{}");
}

function cellOf(cell: Cell, minor = false): string {
  if (typeof cell === "string") return minor && cell ? `\\textit{${textOf(cell)}}` : textOf(cell);
  const value = textOf(valueText(cell));
  return `${cell.flag ? "$^\\dagger$" : ""}${cell.strong ? `\\textbf{${value}}` : value}`;
}

function line(cells: string[]): string {
  return `${cells.join(" & ")} \\\\`;
}

function headOf(table: Table): string[] {
  const groups = groupsOf(table);
  const labels = line(table.columns.map((column) => textOf(labelOf(column))));
  if (groups.length === 0) return [labels];
  return [
    line(groups.map(({ label, span }) => `\\multicolumn{${span}}{c}{${textOf(label)}}`)),
    groups.flatMap(({ label, start, span }) => (label ? `\\cmidrule(lr){${start + 1}-${start + span}}` : [])).join(" "),
    labels,
  ];
}

export function latexOf(table: Table): string {
  const body = printedRows(table).flatMap(({ cells, opens, minor }) => {
    const intervals = cells.map((cell) => (typeof cell === "string" ? "" : intervalText(cell)));
    return [
      ...(opens ? ["\\midrule"] : []),
      line(cells.map((cell) => cellOf(cell, minor))),
      ...(intervals.some(Boolean) ? [line(intervals.map((text) => text && `{\\tiny ${textOf(text)}}`))] : []),
    ];
  });
  return [
    "% Needs \\usepackage{adjustbox,booktabs}",
    "\\begin{table*}",
    "\\centering\\small",
    `\\caption{${textOf(`${table.title}. ${table.caption.replaceAll("`", "")}`)}}`,
    `\\label{tab:${table.id}}`,
    "\\begin{adjustbox}{max width=\\textwidth}",
    `\\begin{tabular}{${table.columns.map((_, c) => (isNumeric(table, c) ? "r" : "l")).join("")}}`,
    "\\toprule",
    ...headOf(table),
    "\\midrule",
    ...body,
    "\\bottomrule",
    "\\end{tabular}",
    "\\end{adjustbox}",
    "\\end{table*}\n",
  ].join("\n");
}
