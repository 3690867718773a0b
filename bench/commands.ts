/**
 * Every command, through the command line and the library, on a small and a large input that nothing was tuned on.
 * Usage: tsx bench/commands.ts DATA_FOLDER
 */

import { join } from "node:path";
import * as library from "#dist/index.js";
import { runCli } from "./cli.ts";
import { inTemporaryFolder } from "./race.ts";

const [data] = process.argv.slice(2);
const inputs = {
  small: { dataset: "linux-fixes/test/Linux_kernel_CWE-119_testset.json", source: "juliet/testcasesupport/io.c" },
  large: { dataset: "funded", source: "juliet/testcases/CWE114_Process_Control" },
};

console.table({ "--help": { cli: (await runCli("--help")).seconds.toFixed(2) } });
for (const [size, input] of Object.entries(inputs)) {
  await inTemporaryFolder(async (folder) => {
    const [dataset, source] = [join(data, input.dataset), join(data, input.source)];
    const [file, cleaned, model] = ["all.jsonl", "cleaned", "model"].map((name) => join(folder, name));
    const commands: [string[], () => Promise<unknown>][] = [
      [["inspect", source], () => library.inspect([source])],
      [["convert", dataset, "--out", file], () => library.convert(dataset, { out: file })],
      [["profile", dataset], () => library.profile(dataset)],
      [["clean", dataset, "--out", cleaned], () => library.clean(dataset, { out: cleaned })],
      [["train", dataset, "--out", model], () => library.train(dataset, { out: model })],
      [["evaluate", model, dataset, "--all"], () => library.evaluate(model, dataset, { all: true })],
      [["scan", model, source], () => library.scan(model, [source])],
    ];
    const rows = [];
    for (const [args, call] of commands) {
      const { seconds } = await runCli(...args);
      const start = performance.now();
      await call();
      rows.push({
        size,
        command: args[0],
        cli: seconds.toFixed(2),
        library: ((performance.now() - start) / 1000).toFixed(2),
      });
    }
    console.table(rows);
  });
}
