/** The only module that touches ONNX Runtime. */

import { createRequire } from "node:module";
import { isMainThread } from "node:worker_threads";
import type { InferenceSession } from "onnxruntime-node";
import { forOneThread } from "./one-thread.ts";
import { toOnnx } from "./onnx.ts";
import type { Tensor } from "./tensor.ts";

/** A row-major array. */
export interface Feed {
  data: Float32Array | Int32Array;
  shape: readonly number[];
}

/** By input name. Those that a graph does not read are ignored. */
export type Feeds = Record<string, Feed>;

export interface Session {
  /** Gives every output, by name. */
  run: (feeds: Feeds) => Promise<Record<string, Float32Array>>;
  close: () => Promise<void>;
}

interface SessionSettings {
  /** They share each operation. */
  threads: number;
}

function sessionOptions(threads: number): InferenceSession.SessionOptions {
  return {
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    // Failures arrive as exceptions.
    logSeverityLevel: 4,
    // A memory plan is kept for each shape of input, and batches come in hundreds of shapes.
    enableMemPattern: false,
    // Gradients that fade over many steps become denormal, which is slow.
    extra: { session: { set_denormal_as_zero: "1", force_spinning_stop: "1" } },
  };
}

/**
 * The runtime sends telemetry and writes a device id under the home folder unless the process's environment forbids it
 * before it loads. A worker thread has only a copy of that environment.
 */
export async function openSession(onnx: Uint8Array, settings: SessionSettings): Promise<Session> {
  if (!isMainThread) throw new Error("Networks run only on a main thread: use a child process, not a worker thread");
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return openSessionOnAnyThread(onnx, settings);
}

/** Only for a process whose main thread has been through `openSession`. */
export async function openSessionOnAnyThread(onnx: Uint8Array, { threads }: SessionSettings): Promise<Session> {
  const runtime: typeof import("onnxruntime-node") = createRequire(import.meta.url)("onnxruntime-node");
  const model = threads === 1 ? forOneThread(onnx) : onnx;
  const session = await runtime.InferenceSession.create(model, sessionOptions(threads));
  return {
    async run(feeds) {
      const inputs = session.inputNames.map((name) => {
        if (!feeds[name]) throw new Error(`The graph's input "${name}" was not fed`);
        return [name, new runtime.Tensor(feeds[name].data, feeds[name].shape)];
      });
      const outputs = await session.run(Object.fromEntries(inputs));
      return Object.fromEntries(session.outputNames.map((name) => [name, outputs[name].data as Float32Array]));
    },
    close: () => session.release(),
  };
}

/** A session that computes the named float tensors. */
export function compile(outputs: Record<string, Tensor>, threads: number): Promise<Session> {
  return openSession(toOnnx(outputs), { threads });
}
