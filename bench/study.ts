/**
 * The time and memory of the study on the published datasets. Further arguments go to the command.
 * Usage: tsx bench/study.ts DATA_FOLDER OUT [--seeds 1 ...]
 */

import { join } from "node:path";
import { runCli } from "./cli.ts";

const [data, out, ...options] = process.argv.slice(2);
const at = (name: string): string => join(data, name);
const train = [at("devign"), at("sysevr"), `fixes=${at("linux-fixes")},${at("bigvul")}`];
const { stdout, seconds, megabytes } = await runCli(
  "study",
  "--train",
  ...train,
  "--outside",
  at("reveal"),
  "--out",
  out,
  ...options,
);
console.log(`${stdout}\n${(seconds / 60).toFixed(1)} minutes, ${megabytes} MB at the peak`);
