/** Turns the cells of a row into the fields of a sample. */

import { distinct } from "../../base/collections.ts";
import { anchorKinds } from "../../code/analysis.ts";
import type { Provenance, Sample } from "../sample.ts";
import { columnsFor, isUsualName, keyOf, type Role, roles } from "../tables/names.ts";
import { type Cells, isCells } from "../tables/row.ts";
import { cwesIn, labelOf, splitOf } from "./conventions.ts";
import { defined } from "./reader.ts";

/** A row's cells by their role. */
export type Fields = Partial<Record<Role, unknown>>;

/** Gives each row's fields. Rows of JSON may bring columns that earlier ones lacked. */
export function fieldReader(): (cells: Cells) => Fields {
  const seen = new Set<string>();
  const usual: string[] = [];
  let places: [Role, string][] = [];
  return (cells) => {
    for (const column in cells) {
      if (seen.has(column)) continue;
      seen.add(column);
      if (!isUsualName(column)) continue;
      usual.push(column);
      places = roles.flatMap((role) => columnsFor(role, usual).map((name): [Role, string] => [role, name]));
    }
    const fields: Fields = {};
    for (const [role, column] of places) if (!isMissing(cells[column])) fields[role] ??= cells[column];
    return fields;
  };
}

/** Includes the ways in which pandas, R and databases write a missing value. */
export function isMissing(value: unknown): boolean {
  if (typeof value !== "string") return value == null || Number.isNaN(value);
  return value.length < 12 && /^\s*(|nan|none|null|na|n\/a|#n\/a|<na>|nat|-)\s*$/i.test(value);
}

export function textOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return textOf(value[0]);
  return value == null || typeof value === "object" ? undefined : String(value).trim() || undefined;
}

/** Any cell as text. The members of a list or object are joined by commas. */
export function stringOf(value: unknown): string {
  if (value instanceof Date) return value.toJSON() ?? "";
  return typeof value === "object" && value !== null ? Object.values(value).map(stringOf).join() : String(value ?? "");
}

/** Missing code is empty code. Undefined if the cell holds neither text nor a list of lines. */
export function codeOf(value: unknown): string | undefined {
  if (isMissing(value)) return "";
  if (typeof value === "string") return value;
  if (!Array.isArray(value) || value.some((line) => typeof line !== "string")) return undefined;
  return value.map((line) => line.replace(/\n$/, "")).join("\n");
}

function cwesOf(value: unknown): string[] | undefined {
  if (value === undefined) return undefined;
  const text = stringOf(value);
  return cwesIn(/^[\s\d,;[\]'"]+(\.0)?$/.test(text) ? text.replace(/\.0$/, "").replace(/[1-9]\d*/g, "CWE-$&") : text);
}

/** All but the date, whose reading can depend on the rest of the file. */
export function provenanceOf(fields: Fields): Provenance {
  return {
    group: textOf(fields.group),
    pair: textOf(fields.pair),
    commit: textOf(fields.commit),
    cve: textOf(fields.cve),
    cwe: cwesOf(fields.cwe),
    project: textOf(fields.project),
    split: fields.split === undefined ? undefined : splitOf(stringOf(fields.split)),
    part: textOf(fields.part),
  };
}

export function isOtherLanguage(language: unknown): boolean {
  if (language === undefined) return false;
  const names = stringOf(language)
    .split(/[/,]/)
    .map((name) => keyOf(name.replace("#", "sharp")));
  return !names.some((name) => /^(c|h|cc|cpp|cxx|hpp|c\+\+|cplusplus|ccpp|cc\+\+|unknown)(\d\d)?$/.test(name));
}

/** LineVul lists the text of its flaw lines, joined by "/~/". Its line numbers are mostly wrong. */
function linesMatching(code: string, flawText: string): number[] | undefined {
  const squeeze = (line: string): string => line.replace(/\s+/g, "");
  const wanted = new Set(flawText.split("/~/").map(squeeze));
  // A lone brace would match all over the function.
  const lines = code.split("\n").flatMap((line, i) => (/\w/.test(line) && wanted.has(squeeze(line)) ? [i + 1] : []));
  return lines.length > 0 ? lines : undefined;
}

function flawLinesOf({ flawLines, flawText }: Fields, code: string): number[] | undefined {
  if (flawLines === undefined) return typeof flawText === "string" ? linesMatching(code, flawText) : undefined;
  if (!/^[\s\d,;[\]]*$/.test(stringOf(flawLines)))
    return linesMatching(code, [flawLines].flat().map(stringOf).join("/~/"));
  const lineCount = code.split("\n").length;
  const lines = stringOf(flawLines).match(/\d+/g) ?? [];
  return distinct(lines.map(Number).filter((line) => line >= 1 && line <= lineCount));
}

function sliceOf(value: unknown): Sample["slice"] {
  if (!isCells(value)) return undefined;
  return defined({
    kind: anchorKinds.find((kind) => kind === value.kind),
    anchor: typeof value.anchor === "string" ? value.anchor : undefined,
    line: Number(stringOf(value.line)) || undefined,
  });
}

/** What a row says about places within its code. */
export function annotationsOf(fields: Fields, code: string): Pick<Sample, "flawLines" | "flawLinesInferred" | "slice"> {
  const inferred = labelOf(fields.flawLinesInferred);
  return {
    flawLines: flawLinesOf(fields, code),
    flawLinesInferred: inferred === undefined ? undefined : inferred === 1,
    slice: sliceOf(fields.slice),
  };
}
