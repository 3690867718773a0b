/** The default detector: word2vec, one bidirectional GRU and a max-pool. It keeps the names that programmers chose. */

import { gru } from "../nn/recurrent.ts";
import { presetsOf, type TokenDetector, type TokenRecipe, tokenDetector } from "./token-detector.ts";

const standard: TokenRecipe = {
  architecture: {
    dimensions: 64,
    cell: gru,
    layers: 1,
    units: 32,
    readOut: "max",
    dropout: 0,
    wordDropout: 0.1,
    vectorDropout: 0.3,
  },
  schedule: { optimiser: "adam", learningRate: 0.005, batchSize: 64, epochs: 6, patience: 1, averaging: 0.5 },
  minSamples: 5,
  stems: true,
};

/** No size is published for this detector, so it takes the width of SySeVR's layers. */
const paper: TokenRecipe = {
  ...standard,
  architecture: { ...standard.architecture, units: 256, dropout: 0.2 },
  schedule: { ...standard.schedule, learningRate: 0.002, epochs: 10 },
};

export const bgru: TokenDetector = tokenDetector("tokens", presetsOf(standard, paper));
