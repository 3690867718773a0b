/** The splits and per-sample predictions that a study saves beside its results. */

import { join } from "node:path";
import { range } from "../base/collections.ts";
import { saveFile } from "../base/files.ts";
import { subset } from "../datasets/corpus.ts";
import { splitLines } from "../datasets/parts.ts";
import { predictionLines } from "../detectors/prediction-files.ts";
import type { Datasets } from "./datasets.ts";
import type { Observation } from "./observations.ts";

/** A user's name as part of a file's name. Different names stay different. */
function fileName(...names: string[]): string {
  const encode = (character: string): string => `%${character.charCodeAt(0).toString(16)}`;
  return `${names.map((name) => name.replace(/[^\p{L}\p{N}_-]/gu, encode)).join(".")}.jsonl`;
}

export async function saveSplits(out: string, { training, outside }: Datasets, seeds: number[]): Promise<void> {
  for (const { name, corpus, splits } of training) {
    for (const [i, seed] of seeds.entries()) {
      await saveFile(join(out, "splits", fileName(name, `seed-${seed}`)), splitLines(corpus, splits[i]));
    }
  }
  if (!outside) return;
  const { name, corpus, unseen: test } = outside;
  const counted = new Set(test);
  const removed = range(corpus.entries.length).flatMap((row) =>
    counted.has(row) ? [] : { row, reason: "duplicate" as const },
  );
  await saveFile(join(out, "splits", fileName(name)), splitLines(corpus, { train: [], validation: [], test, removed }));
}

/** Those of the controlled experiments, which are many, stay in the cache. */
export async function savePredictions(out: string, observations: Observation[]): Promise<void> {
  for (const { setup, target, detector, trainedAt, rows, predictions } of observations) {
    if (typeof setup.variant !== "string") continue;
    const name = fileName(setup.dataset.name, detector, trainedAt, `seed-${setup.seed}`, `on-${target.dataset.name}`);
    const { entries } = subset(target.dataset.corpus, rows);
    await saveFile(join(out, "predictions", setup.variant, name), predictionLines(entries, predictions));
  }
}
