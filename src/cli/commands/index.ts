import type { Command } from "commander";
import { addClean } from "./clean.ts";
import { addConvert } from "./convert.ts";
import { addEvaluate } from "./evaluate.ts";
import { addInspect } from "./inspect.ts";
import { addProfile } from "./profile.ts";
import { addScan } from "./scan.ts";
import { addDemo, addStudy } from "./study.ts";
import { addTrain } from "./train.ts";

/** In the order of --help. Each imports its library function only when it runs, which keeps start-up quick. */
export const commands: ((program: Command) => void)[] = [
  addStudy,
  addDemo,
  addProfile,
  addInspect,
  addConvert,
  addClean,
  addTrain,
  addEvaluate,
  addScan,
];
