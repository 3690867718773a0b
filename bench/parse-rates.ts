/** How much of each dataset parses, by class. Usage: tsx bench/parse-rates.ts DATA_FOLDER [DATASET...] */

import { join } from "node:path";
import { formatCount, formatFixed, formatPercent } from "#dist/base/format.js";
import { loadParser } from "#dist/code/parse.js";
import type { ParsedFile, SourceFile } from "#dist/code/syntax.js";
import type { Item } from "#dist/datasets/item.js";
import { readItems } from "#dist/datasets/read.js";

const statuses = ["clean", "repaired", "partial", "failed"] as const;
const counts = [...statuses, "texts", "bodiless", "refused", "tokens", "unparsed", "hidden", "seconds"] as const;
type Tally = Record<(typeof counts)[number], number>;

function textsOf(item: Item): [row: string, file: SourceFile][] {
  const text = (label: number, code: string): [string, SourceFile] => [
    label ? "vulnerable" : "safe",
    { path: "sample", text: code },
  ];
  if (item.kind === "sample") return [text(item.sample.label, item.sample.code)];
  if (item.kind === "pair") return [text(1, item.before), text(0, item.after)];
  return item.kind === "program" ? item.files.map((file) => ["whole files", file]) : [];
}

function unparsedTokens({ root }: ParsedFile): number {
  let count = 0;
  const nodes = [root];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    if (node.type === "unparsed_statement") count += node.last - node.first + 1;
    for (const child of node.children) nodes.push(child);
  }
  return count;
}

function add(tally: Tally, file: ParsedFile, seconds: number): void {
  const code = file.tokens.filter((token) => token.kind !== "directive");
  tally[file.parse]++;
  tally.texts++;
  tally.seconds += seconds;
  tally.refused += Number(file.refused !== undefined);
  tally.bodiless += Number(
    file.parse === "failed" && !code.some((token, i) => token.text === "{" && code[i - 1]?.text === ")"),
  );
  tally.tokens += code.length;
  tally.unparsed += unparsedTokens(file);
  tally.hidden += file.tokens.filter((token, i) => file.hidden[i] && token.kind !== "directive").length;
}

const [folder, ...chosen] = process.argv.slice(2);
const parse = await loadParser();
const columns = [...statuses, "failed with no `) {`", "refused", "tokens hidden", "tokens unparsed"];
console.log(["dataset", "class", "texts", ...columns, "seconds parsing"].join(" | "));
for (const name of chosen.length > 0 ? chosen : ["devign", "reveal", "fixes", "sysevr"]) {
  const paths = (name === "fixes" ? ["linux-fixes", "bigvul"] : [name]).map((part) => join(folder, part));
  const tallies = new Map<string, Tally>();
  for await (const item of readItems({ name, paths })) {
    for (const [row, source] of textsOf(item)) {
      const start = performance.now();
      const file = parse(source);
      const seconds = (performance.now() - start) / 1000;
      for (const key of ["all", row]) {
        const tally = tallies.get(key) ?? (Object.fromEntries(counts.map((count) => [count, 0])) as Tally);
        tallies.set(key, tally);
        add(tally, file, seconds);
      }
    }
  }
  for (const [row, tally] of tallies) {
    const cells = [
      formatCount(tally.texts),
      ...statuses.map((status) => formatPercent(tally[status] / tally.texts, 2)),
      formatPercent(tally.bodiless / tally.texts, 2),
      tally.refused,
      formatPercent(tally.hidden / tally.tokens, 2),
      formatPercent(tally.unparsed / tally.tokens, 2),
      formatFixed(tally.seconds, 1),
    ];
    console.log([name, row, ...cells].join(" | "));
  }
}
