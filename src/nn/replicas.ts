/**
 * Copies of a graph in worker threads, each for batches of its own. The runtime itself can share only single
 * operations among threads, and most of a compact network's are too small for that.
 */

import { range } from "../base/collections.ts";
import { builtModule } from "../base/paths.ts";
import type { Session } from "./runtime.ts";

/** The calling thread must have opened a session itself, which turns the runtime's telemetry off for the process. */
export async function openReplicas(onnx: Uint8Array, count: number): Promise<Session[]> {
  if (count === 0) return [];
  const { Piscina } = await import("piscina");
  const filename = builtModule("nn/replica-worker.js");
  return range(count).map((): Session => {
    const worker = new Piscina({ filename, workerData: onnx, minThreads: 1, maxThreads: 1, recordTiming: false });
    return {
      run: (feeds) => worker.run(feeds),
      close: () => worker.run(null, { name: "close" }).finally(() => worker.destroy()),
    };
  });
}

export async function closeAll(sessions: Session[]): Promise<void> {
  await Promise.all(sessions.map((session) => session.close()));
}
