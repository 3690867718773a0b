/** SySeVR (Li et al., TDSC 2021): renamed tokens, word2vec and a bidirectional GRU, on slices or on functions. */

import { gru } from "../nn/recurrent.ts";
import { type TokenDetector, type TokenRecipe, tokenDetector } from "./token-detector.ts";

const standard: TokenRecipe = {
  architecture: { dimensions: 64, cell: gru, layers: 1, units: 128, readOut: "max", dropout: 0.2 },
  schedule: {
    optimiser: "adam",
    learningRate: 0.003,
    batchSize: 64,
    epochs: 7,
    patience: 1,
    cooldown: 0.5,
    averaging: 0.5,
  },
  minSamples: 2,
  slicesPerFunction: 4,
};

const quick: TokenRecipe = {
  ...standard,
  architecture: { ...standard.architecture, dimensions: 32, units: 32, dropout: 0 },
  schedule: { optimiser: "adam", learningRate: 0.004, batchSize: 64, epochs: 3, patience: 1, averaging: 0.5 },
};

const paper: TokenRecipe = {
  architecture: { dimensions: 30, cell: gru, layers: 2, units: 256, readOut: "final", dropout: 0.2 },
  schedule: { optimiser: "adamax", learningRate: 0.002, batchSize: 32, epochs: 10, patience: 10, frozen: ["words"] },
  minSamples: 2,
};

export const sysevr: TokenDetector = tokenDetector("renamed", { quick, standard, paper });
