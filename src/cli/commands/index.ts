import type { Command } from "commander";
import { addClean } from "./clean.ts";
import { addConvert } from "./convert.ts";
import { addInspect } from "./inspect.ts";

/** In the order of --help. Each imports its library function only when it runs, which keeps start-up quick. */
export const commands: ((program: Command) => void)[] = [addInspect, addConvert, addClean];
