/** The detectors' names and needs. This file loads no network code, so the command line can start without it. */

import type { Analysis } from "../datasets/corpus.ts";
import type { Granularity } from "../datasets/sample.ts";
import type { RepresentationName } from "../representations/names.ts";

export const detectorNames = ["bgru", "vuldeepecker", "sysevr", "reveal", "c2v-bgru"] as const;
export type DetectorName = (typeof detectorNames)[number];

/** Those that can also train on slices and score them. */
export const sliceDetectors: readonly DetectorName[] = ["sysevr"];

export const representationOf: ReadonlyMap<string, RepresentationName> = new Map<DetectorName, RepresentationName>([
  ["bgru", "word2vec"],
  ["vuldeepecker", "word2vec"],
  ["sysevr", "word2vec"],
  ["reveal", "ggnn"],
  ["c2v-bgru", "code2vec"],
]);

const needs: Record<DetectorName, Analysis[]> = {
  bgru: [],
  vuldeepecker: [],
  sysevr: [],
  reveal: ["graph"],
  "c2v-bgru": ["tree"],
};

/** What a corpus must be loaded with, for a detector to train on it or score it. */
export function analysesFor(name: DetectorName, granularity: Granularity = "function"): Analysis[] {
  return granularity === "slice" ? [...needs[name], "slices"] : needs[name];
}
