/**
 * Copies of one graph that run side by side, each on a part of a batch. The runtime can share only single operations
 * among threads, and those of a loop's step are too small for that.
 */

import { range } from "../base/collections.ts";
import { builtModule } from "../base/paths.ts";
import { type Feeds, openSession, type Session } from "./runtime.ts";

export interface Replica {
  onnx: Uint8Array;
  threads: number;
}

/** `count` sessions. The last runs on the calling thread, and blocks it: give the others their work first. */
export async function openReplicas(replica: Replica, count: number): Promise<Session[]> {
  // This turns the runtime's telemetry off for the whole process, before any worker loads it.
  const own = await openSession(replica.onnx, replica.threads);
  if (count === 1) return [own];
  const { Piscina } = await import("piscina");
  const filename = builtModule("nn/replica-worker.js");
  const others = range(count - 1).map((): Session => {
    const worker = new Piscina({ filename, workerData: replica, minThreads: 1, maxThreads: 1, recordTiming: false });
    return {
      run: (feeds: Feeds) => worker.run(feeds),
      close: () => worker.run(null, { name: "close" }).finally(() => worker.destroy()),
    };
  });
  return [...others, own];
}
