/** The paper's three representations. This file loads no network code, so the command line can start without it. */

import type { Analysis } from "../datasets/corpus.ts";

export const representationNames = ["word2vec", "code2vec", "ggnn"] as const;
export type RepresentationName = (typeof representationNames)[number];

/** What a corpus must be loaded with. */
export const representationNeeds: Record<RepresentationName, Analysis[]> = {
  word2vec: [],
  code2vec: ["tree"],
  ggnn: ["graph"],
};
