/** Agreement of the features with SciTools Understand's. Usage: tsx bench/understand.ts DATA_FOLDER */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sampleRankCorrelation } from "simple-statistics";
import { formatFixed, formatPercent } from "#dist/base/format.js";
import { loadParser } from "#dist/code/parse.js";
import { analyseProgram, featuresOf } from "#dist/code/program.js";

const names = {
  Cyclomatic: "cyclomatic",
  CyclomaticStrict: "strictCyclomatic",
  Essential: "essential",
  CountInput: "countInput",
  CountOutput: "countOutput",
} as const;

type Row = { file: string; code: string } & Record<keyof typeof names, number>;

const lines = readFileSync(join(process.argv[2], "understand", "ffmpeg.jsonl"), "utf8")
  .trim()
  .split("\n");
const parse = await loadParser();
const measured = lines.flatMap((line) => {
  const row: Row = JSON.parse(line);
  const program = analyseProgram([parse({ path: "sample.c", text: row.code })]);
  const fn = program.functions.at(-1);
  const features = fn && featuresOf(program, fn);
  return features ? [{ row, features }] : [];
});

console.log(`${measured.length} of ${lines.length} functions have features. The others count as unequal.`);
for (const name of Object.keys(names) as (keyof typeof names)[]) {
  const theirs = measured.map(({ row }) => row[name]);
  const ours = measured.map(({ features }) => features[names[name]]);
  const equal = ours.filter((value, i) => value === theirs[i]).length / lines.length;
  console.log(
    `${name.padEnd(16)}  equal ${formatPercent(equal)}  Spearman ${formatFixed(sampleRankCorrelation(ours, theirs))}`,
  );
}
