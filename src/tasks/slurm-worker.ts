/** One element of a Slurm job array: performs INDEX.task.json of the current folder and writes INDEX.outcome.json. */

import { readFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { perform } from "./perform.ts";

const [storeFolder, index] = process.argv.slice(2);
const outcome = await perform(JSON.parse(await readFile(`${index}.task.json`, "utf8")), storeFolder);
await writeFileAtomic(`${index}.outcome.json`, JSON.stringify(outcome));
process.exit();
