/** SySeVR's slice files and VulDeePecker's gadget files: a header, statements, a label and a line of hyphens. */

import { InputError } from "../../base/errors.ts";
import type { AnchorKind } from "../../code/analysis.ts";
import { baseOf, countLines, type DatasetFile, detached, stemOf, textChunks } from "../files/file.ts";
import { formatMiB, limits } from "../files/limits.ts";
import type { Item } from "../item.ts";
import type { Provenance, Sample } from "../sample.ts";
import { cveIn, originOfCase, splitOfFile } from "./conventions.ts";
import { type Claim, claimEach, defined, drop } from "./reader.ts";

/** Running number, path, anchor (which may hold spaces) and the anchor's line in that path. */
const headerPattern = /^(\d+) (\S+) (?:(.*) )?(\d+)$/;
const rule = /^-{30,}[ \t]*$/m;

const kindsByFileName: [RegExp, AnchorKind][] = [
  [/api|function.?call/i, "FC"],
  [/array/i, "AU"],
  [/pointer/i, "PU"],
  [/arithmetic|expr/i, "AE"],
];

function isSliceFile({ head }: DatasetFile): boolean {
  const first = head
    .trimStart()
    .split(/[\r\n]/, 1)[0]
    .trimEnd();
  return (
    (headerPattern.test(first) && /^\d+ \S*[/.]\S* /.test(first)) ||
    /^[01]\s*[\r\n]-{30,33}\s*[\r\n]\d+ \S+ /m.test(head)
  );
}

/** The path starts with a SARD test case's number or with a CVE. */
function originOf(path: string): Provenance {
  const folder = path.split("/", 1)[0];
  const cve = cveIn(folder);
  if (cve) return { group: cve, cve, part: "NVD" };
  return /^\d+$/.test(folder)
    ? { ...originOfCase([path], `SARD-${folder}`), part: "SARD" }
    : originOfCase([path], folder);
}

/** The header counts lines in a file that is not at hand, so the anchor is sought in the statements. */
function anchorLine(statements: string[], anchor: string, stated: number): number | undefined {
  const wanted = anchor.replaceAll(" ", "");
  const holds = /^\w+$/.test(anchor)
    ? (line: string): boolean => line.includes(anchor) && line.split(/\W+/).includes(anchor)
    : (line: string): boolean => line.replaceAll(" ", "").includes(wanted);
  if (stated >= 1 && stated <= statements.length && holds(statements[stated - 1])) return stated;
  return statements.findIndex(holds) + 1 || undefined;
}

function itemOf(record: string, where: string, common: Pick<Sample, "id" | "split"> & { kind?: AnchorKind }): Item {
  const lines = record
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean);
  const header = headerPattern.exec(detached(lines[0].trim()));
  if (!header) return drop("bad-row", where, "the header is not: number, path, anchor, line");
  const last = lines[lines.length - 1].trim();
  if (last !== "0" && last !== "1") return drop("unlabelled", where, "no 0 or 1 above the line of hyphens");
  const statements = lines.slice(1, -1);
  // VulDeePecker writes a kind of gadget in the anchor's place.
  const anchor = /^((c|cpp|input)func|-)?$/.test(header[3] ?? "") ? undefined : header[3];
  const line = anchor === undefined ? undefined : anchorLine(statements, anchor, Number(header[4]));
  const sample: Sample = {
    id: `${common.id}:${header[1]}`,
    code: detached(statements.join("\n")),
    label: last === "1" ? 1 : 0,
    slice: defined({ kind: common.kind, anchor, line }),
    ...originOf(header[2]),
    split: common.split,
  };
  return { kind: "sample", sample: defined(sample) };
}

/** Parts records that have run together: a label followed at once by a header. */
function withoutLostRules(text: string): string[] {
  return /\n[01]\n\d+ \S+\//.test(text) ? text.split(/(?<=\n[01]\n)(?=\d+ \S+\/.* \d+\n)/) : [text];
}

async function* readSlices(file: DatasetFile): AsyncGenerator<Item> {
  const kind = kindsByFileName.find(([pattern]) => pattern.test(baseOf(file.name)))?.[1];
  const common = { id: stemOf(file.name), split: splitOfFile(file.name), kind };
  let line = 1;
  function* itemsOf(records: string[]): Generator<Item> {
    for (const record of records.flatMap(withoutLostRules)) {
      const start = record.search(/\S/);
      if (start >= 0) yield itemOf(record, `${file.name}, line ${line + countLines(record, 0, start)}`, common);
      line += countLines(record);
    }
  }
  let pending = "";
  for await (const chunk of textChunks(file)) {
    pending += chunk;
    if (pending.length > limits.rowBytes) {
      throw new InputError(
        `${file.path}, line ${line}: the slice is over the limit of ${formatMiB(limits.rowBytes)}. End each with a line of 30 hyphens.`,
      );
    }
    if (!chunk.includes("-")) continue;
    const end = pending.lastIndexOf("\n") + 1;
    const records = pending.slice(0, end).split(rule);
    pending = records.pop() + pending.slice(end);
    yield* itemsOf(records);
  }
  yield* itemsOf(pending.split(rule));
}

export function claimSlices(all: DatasetFile[]): Claim {
  return claimEach(all.filter(isSliceFile), readSlices);
}

/** A sample as one record. The format has no room for ids or flaw lines; the path carries the sample's origin. */
export function sliceRecord({ id, code, label, group, cve, commit, pair, slice }: Sample, number: number): string {
  const origin = (group ?? cve ?? commit ?? pair ?? id).replace(/^SARD-(?=\d+$)/, "").replaceAll("/", "_");
  const path = `${origin}/${id}`.replace(/\s/g, "_");
  const anchor = slice?.anchor?.replace(/\s*[\r\n]\s*/g, " ").trim() || "-";
  // Indented, a line of hyphens in a comment does not end the record.
  const statements = code.trimEnd().replace(/(?<=^|[\r\n])-{30}/g, " $&");
  return `${number} ${path} ${anchor} ${slice?.line ?? 1}\n${statements}\n${label}\n${"-".repeat(30)}\n`;
}
