/** Runs a job over batches of items, in worker threads when there is enough work to repay starting them. */

import { builtModule } from "../../base/paths.ts";
import type { Material } from "../item.ts";
import runBatch, { type Job, type JobOptions, type JobResult } from "./worker.ts";

/** Characters of code in a batch. */
const batchSize = 250_000;

/** An input of no more batches than this stays on the calling thread. */
const fewBatches = 4;

function sizeOf(item: Material): number {
  if (item.kind === "sample") return item.sample.code.length;
  if (item.kind === "pair") return item.before.length + item.after.length;
  return item.files.reduce((size, file) => size + file.text.length, 0);
}

async function* batchesOf(items: AsyncIterable<Material> | Iterable<Material>): AsyncGenerator<Material[]> {
  let batch: Material[] = [];
  let size = 0;
  for await (const item of items) {
    batch.push(item);
    size += 100 + sizeOf(item);
    if (size < batchSize) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}

/** The job's result for each batch, in the items' order. Reading stays a few batches a thread ahead of the results. */
export async function* runJob<J extends Job>(
  job: J,
  items: AsyncIterable<Material> | Iterable<Material>,
  options: JobOptions<J>,
  threads: number,
): AsyncGenerator<JobResult<J>> {
  const batches = batchesOf(items);
  const first: Material[][] = [];
  for (let next = await batches.next(); !next.done; next = await batches.next()) {
    if (first.push(next.value) > fewBatches) break;
  }
  async function* all(): AsyncGenerator<Material[]> {
    try {
      yield* first.splice(0);
      yield* batches;
    } finally {
      await batches.return(undefined);
    }
  }
  if (threads > 1 && first.length > fewBatches) yield* runInPool(job, all(), options, threads);
  else for await (const batch of all()) yield await runBatch({ job, items: batch, options });
}

async function* runInPool<J extends Job>(
  job: J,
  batches: AsyncIterable<Material[]>,
  options: JobOptions<J>,
  threads: number,
): AsyncGenerator<JobResult<J>> {
  const { Piscina } = await import("piscina");
  const filename = builtModule("datasets/loading/worker.js");
  const pool = new Piscina({ filename, minThreads: 0, maxThreads: threads, idleTimeout: 60_000 });
  const pending: Promise<JobResult<J>>[] = [];
  try {
    for await (const batch of batches) {
      const result = pool.run({ job, items: batch, options });
      // A failure is thrown when its batch's turn comes.
      result.catch(() => {});
      if (pending.push(result) > 4 * threads) yield await pending.splice(0, 1)[0];
    }
    while (pending.length > 0) yield await pending.splice(0, 1)[0];
  } finally {
    await pool.destroy();
  }
}
