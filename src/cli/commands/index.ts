import type { Command } from "commander";

/** In the order of --help. Each imports its library function only when it runs, which keeps start-up quick. */
export const commands: ((program: Command) => void)[] = [];
