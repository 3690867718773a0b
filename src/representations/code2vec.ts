/**
 * code2vec (Alon et al., 2019): a vector for each path context, and their sum under attention.
 * B counts functions and T their contexts; E is the width of an embedding and C that of a context's vector.
 */

import { add, matmul, mul, softmax, tanh } from "../nn/arithmetic.ts";
import { gather } from "../nn/indexing.ts";
import { dropout, logitOf, uniform, weightMatrix } from "../nn/layers.ts";
import type { Network, Scope } from "../nn/network.ts";
import { paddingBias } from "../nn/recurrent.ts";
import { concat, reshape, sizesOf, sum } from "../nn/shapes.ts";
import { input, integers, type Tensor } from "../nn/tensor.ts";
import { type ContextExample, type ContextVocabulary, contextBatching } from "./context-examples.ts";

export interface ContextSizes {
  /** E, for leaves and for paths. */
  embedding: number;
  /** C */
  context: number;
  dropout: number;
}

/** [B]: each function's number of contexts. */
export const contextCounts = input("lengths", ["batch"], "int32");

/** [T, B, C]: z = tanh(W c), where c joins the embeddings of a context's two leaves and of its path. */
export function contextVectors(scope: Scope, sizes: ContextSizes, vocabulary: ContextVocabulary): Tensor {
  const { embedding, context } = sizes;
  const paths = input("paths", ["steps", "batch"], "int32");
  const embed = (name: string, rows: number, ids: Tensor, count: number): Tensor => {
    const table = scope.embedding(name, [rows, embedding], uniform(0.1), ids);
    return reshape(gather(table.rows, table.index), ["contexts", count * embedding]);
  };
  const joined = concat([
    embed("words", vocabulary.words.length, input("leaves", ["steps", "batch", 2], "int32"), 2),
    embed("paths", vocabulary.paths.length, paths, 1),
  ]);
  const combined = matmul(
    dropout(scope, "contexts", joined, sizes.dropout),
    weightMatrix(scope, "combine", 3 * embedding, context),
  );
  return reshape(tanh(combined), [...paths.shape, context], concat([sizesOf(paths), integers([context])]));
}

/** The code vector is v = Σ α z, with α the softmax of a · z over the real contexts. */
export function code2vecNetwork(sizes: ContextSizes, vocabulary: ContextVocabulary): Network<ContextExample> {
  return {
    ...contextBatching,
    forward(scope) {
      const z = contextVectors(scope, sizes, vocabulary);
      const relevance = matmul(z, weightMatrix(scope, "attention", sizes.context, 1));
      const vector = sum(mul(softmax(add(relevance, paddingBias(z, contextCounts)), 0), z), 0);
      return { logit: logitOf(scope, "output", vector), vector };
    },
  };
}
