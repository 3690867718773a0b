/** Agreement of the slices with those of SySeVR's own slicer. Usage: tsx bench/reference-slices.ts DATA_FOLDER */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mean } from "simple-statistics";
import { groupBy } from "#dist/base/collections.js";
import { formatFixed, formatPercent } from "#dist/base/format.js";
import { inspect } from "#dist/commands/inspect.js";

interface Reference {
  file: string;
  kind: string;
  anchor: string;
  line: number;
  lines: number[];
}

const folder = join(process.argv[2], "reference-slices");
const rows = readFileSync(join(folder, "slices.jsonl"), "utf8").trim().split("\n");
const references = rows.map((row): Reference => JSON.parse(row));

/** The Jaccard index of each reference slice with ours of the same kind on the same line, if there is one. */
const results: { kind: string; jaccard: number | undefined }[] = [];
for (const [file, inFile] of groupBy(references, (reference) => reference.file)) {
  const slices = (await inspect(join(folder, "source", file))).functions.flatMap((fn) => fn.slices);
  for (const { kind, anchor, line, lines } of inFile) {
    const ours = slices.find(
      (slice) => slice.kind === kind && slice.line === line && (kind !== "FC" || slice.anchor === anchor),
    );
    const shared = ours?.lines.filter((each) => lines.includes(each)).length ?? 0;
    results.push({ kind, jaccard: ours && shared / new Set([...lines, ...ours.lines]).size });
  }
}

for (const [kind, group] of [...groupBy(results, (result) => result.kind), ["all", results] as const]) {
  const found = group.flatMap(({ jaccard }) => jaccard ?? []);
  const share = formatPercent(found.length / group.length);
  console.log(`${kind.padEnd(3)}  ${group.length} anchors  found ${share}  mean Jaccard ${formatFixed(mean(found))}`);
}
