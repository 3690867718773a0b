/** VulDeePecker (Li et al., NDSS 2018): renamed tokens, word2vec, a bidirectional LSTM and a dense layer. */

import { lstm } from "../nn/recurrent.ts";
import { presetsOf, type TokenDetector, type TokenRecipe, tokenDetector } from "./token-detector.ts";

const standard: TokenRecipe = {
  architecture: { dimensions: 32, cell: lstm, layers: 1, units: 32, readOut: "max", hidden: 32, dropout: 0 },
  schedule: { optimiser: "adam", learningRate: 0.004, batchSize: 64, epochs: 5, patience: 1, averaging: 0.5 },
  minSamples: 2,
};

/** The paper prints a learning rate of 1.0. This is Adamax's default. */
const paper: TokenRecipe = {
  architecture: { dimensions: 50, cell: lstm, layers: 2, units: 300, readOut: "final", hidden: 300, dropout: 0.5 },
  schedule: { optimiser: "adamax", learningRate: 0.002, batchSize: 64, epochs: 4, patience: 4, frozen: ["words"] },
  minSamples: 2,
};

export const vuldeepecker: TokenDetector = tokenDetector("renamed", presetsOf(standard, paper));
