/** A folder of src/ imports only from itself and the folders before it. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const order = [
  "base",
  "tasks",
  "code",
  "nn",
  "stats",
  "datasets",
  "representations",
  "detectors",
  "characterize",
  "study",
  "report",
  "commands",
  "cli",
  "index.ts",
];

const rankOf = (path: string): number => order.indexOf(path.split(sep)[0]);
const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
const faults = files.flatMap((file) => {
  if (rankOf(file) < 0) return `src/${file} is in a folder that has no place in the order`;
  return [...readFileSync(join("src", file), "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)"/g)]
    .filter(([, target]) => rankOf(join(dirname(file), target)) > rankOf(file))
    .map(([, target]) => `src/${file} imports ${target}, which comes later in the order`);
});
console.log(faults.join("\n") || `The imports of ${files.length} files are in order.`);
process.exitCode = faults.length > 0 ? 1 : 0;
