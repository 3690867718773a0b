/** A trained network as an ONNX model of its own, and its predictions. */

import { type Context, threadsOf } from "../base/context.ts";
import { type Matrix, zeroMatrix } from "../base/matrix.ts";
import { sigmoid } from "./arithmetic.ts";
import { batchesBySize } from "./batches.ts";
import type { Batching, Network, Scope, Weights } from "./network.ts";
import { toOnnx } from "./onnx.ts";
import { closeAll, openReplicas } from "./replicas.ts";
import { openSession, type Session } from "./runtime.ts";
import { constant, type Tensor } from "./tensor.ts";

const batchSize = 128;

/** Other threads take a while to start, so they join only a job that outlasts this. Scores are the same either way. */
const millisecondsAlone = 500;
const mostReplicas = 16;

function inferenceScope(weights: Weights): Scope {
  const constants = new Map<string, Tensor>();
  const parameter = (name: string, shape: readonly number[]): Tensor => {
    const values = weights.get(name);
    if (!values) throw new Error(`The parameter "${name}" has no trained value`);
    const tensor = constants.get(name) ?? constant(values, shape);
    constants.set(name, tensor);
    return tensor;
  };
  return {
    training: false,
    parameter,
    embedding: (name, shape, _initialiser, ids) => ({ rows: parameter(name, shape), index: ids }),
  };
}

/** The inference graph, with the weights inside. Its outputs are `probability` [B] and any `vector` [B, C]. */
export function exportNetwork({ forward }: Pick<Network<unknown>, "forward">, weights: Weights): Uint8Array {
  const { logit, vector } = forward(inferenceScope(weights));
  return toOnnx({ probability: sigmoid(logit), ...(vector && { vector }) });
}

/** One output of an exported network, with a row for each example. */
export async function infer<Example>(
  onnx: Uint8Array,
  { sizeOf, feed }: Batching<Example>,
  examples: readonly Example[],
  { output, ...context }: { output: "probability" | "vector" } & Context,
): Promise<Matrix> {
  const batches = batchesBySize(examples.map(sizeOf), batchSize);
  let result: Matrix | undefined;
  let done = 0;
  const work = async (session: Session, until = Number.POSITIVE_INFINITY): Promise<void> => {
    for (let rows = batches.pop(); rows; rows = performance.now() < until ? batches.pop() : undefined) {
      const values = (await session.run(feed(rows.map((row) => examples[row]))))[output];
      const width = values.length / rows.length;
      result ??= zeroMatrix(examples.length, width);
      for (const [i, row] of rows.entries()) result.data.set(values.subarray(i * width, (i + 1) * width), row * width);
      done += rows.length;
      context.onProgress?.({ stage: "Scoring", done, total: examples.length });
    }
  };
  const threads = threadsOf(context);
  const sessions = [await openSession(onnx, { threads: 1 })];
  try {
    await work(sessions[0], threads > 1 ? performance.now() + millisecondsAlone : undefined);
    const replicas = await openReplicas(onnx, Math.min(threads, mostReplicas, batches.length));
    sessions.push(...replicas);
    await Promise.all(replicas.map((replica) => work(replica)));
    return result ?? zeroMatrix(0, 0);
  } finally {
    await closeAll(sessions);
  }
}

/** Each example's probability of label 1. */
export async function predict<Example>(
  onnx: Uint8Array,
  batching: Batching<Example>,
  examples: readonly Example[],
  context: Context,
): Promise<Float32Array> {
  return (await infer(onnx, batching, examples, { ...context, output: "probability" })).data;
}
