/** `study` and `demo`: the paper's whole study, written as results.json and report.html. */

import { join } from "node:path";
import type { Context } from "../base/context.ts";
import { saveFile } from "../base/files.ts";
import { demoDatasets, type SyntheticDataset } from "../datasets/synthetic/generate.ts";
import { writeSamples } from "../datasets/write.ts";
import { checkOptions, type StudyOptions } from "../study/options.ts";
import type { StudyResults } from "../study/results.ts";
import { runStudy } from "../study/study.ts";

/** An aborted study keeps its finished tasks. */
export type StudyContext = Context & { signal?: AbortSignal };

async function runAndSave(
  { onProgress, signal, ...given }: StudyOptions & StudyContext,
  synthetic: boolean,
): Promise<StudyResults> {
  const options = checkOptions(given, "study");
  const { results, plots } = await runStudy({ ...options, synthetic, onProgress, signal });
  await saveFile(join(options.out, "results.json"), `${JSON.stringify(results, null, 1)}\n`);
  const { studyReport } = await import("../report/report.ts");
  await saveFile(join(options.out, "report.html"), studyReport(results, plots));
  return results;
}

/** A task that fails does not reject the promise: it is listed in `failures`, and the other tasks finish. */
export function study(options: StudyOptions & StudyContext): Promise<StudyResults> {
  return runAndSave(options, false);
}

export type DemoOptions = Partial<Omit<StudyOptions, "train" | "outside" | "columns" | "predictions">> & StudyContext;

export const demoFolder = "vulnassay-demo";

/** Writes four small synthetic datasets into the output folder, and studies them. */
export async function demo({
  out = demoFolder,
  preset = "quick",
  ...options
}: DemoOptions = {}): Promise<StudyResults> {
  const save = async ({ name, samples }: SyntheticDataset): Promise<{ name: string; paths: string[] }> => {
    const path = join(out, "synthetic", `${name}.jsonl`);
    await writeSamples(path, samples);
    return { name, paths: [path] };
  };
  const { train, outside } = demoDatasets(options.seed);
  return runAndSave(
    { ...options, out, preset, train: await Promise.all(train.map(save)), outside: await save(outside) },
    true,
  );
}
