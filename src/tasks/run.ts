/** Runs a plan: each task once its inputs are stored, unless its own result is stored already. */

import type { Context } from "../base/context.ts";
import { InputError } from "../base/errors.ts";
import type { Store } from "./store.ts";
import type { Executor, Outcome, Task } from "./task.ts";

export interface RunOptions extends Pick<Context, "onProgress"> {
  store: Store;
  executor: Executor;
  /** Names the work in progress reports. */
  stage: string;
  signal?: AbortSignal;
}

/**
 * The outcome of each task, by key. A failed task stops only those that need it. Tasks come after those they need;
 * `earlier` holds the outcomes of needed tasks that are not in this plan.
 */
export async function runTasks(
  plan: Task[],
  { store, executor, stage, signal, onProgress }: RunOptions,
  earlier: ReadonlyMap<string, Outcome> = new Map(),
): Promise<Map<string, Outcome>> {
  const outcomes = new Map(earlier);
  const unfinished = new Map<string, Task>();
  for (const task of plan) {
    signal?.throwIfAborted();
    if (outcomes.has(task.key)) continue;
    if (await store.has(task.key)) outcomes.set(task.key, { status: "reused" });
    else unfinished.set(task.key, task);
  }

  const totalCost = [...unfinished.values()].reduce((sum, task) => sum + task.cost, 0);
  let finished = 0;
  let finishedCost = 0;
  const report = (detail?: string): void =>
    onProgress?.({ stage, done: finished, total: unfinished.size, fraction: finishedCost / totalCost, detail });

  const running = new Map<string, Promise<void>>();
  async function run(task: Task): Promise<void> {
    await Promise.all(task.needs.map((key) => running.get(key)));
    const outcome: Outcome = task.needs.every((key) => succeeded(outcomes.get(key)))
      ? await executor.run(task, (inner) => report(`${task.label}: ${inner.stage}`))
      : { status: "skipped", message: "A task that it needs has failed." };
    if (outcome.status === "failed" && outcome.cause === "disk") {
      throw new InputError(`There is no room left in ${store.folder}. Free some, and run the same command again.`);
    }
    outcomes.set(task.key, outcome);
    finished++;
    finishedCost += task.cost;
    report();
  }

  for (const task of unfinished.values()) running.set(task.key, run(task));
  await unlessAborted(Promise.all(running.values()), signal);
  return outcomes;
}

export function succeeded(outcome: Outcome | undefined): boolean {
  return outcome?.status === "done" || outcome?.status === "reused";
}

function unlessAborted(work: Promise<unknown>, signal?: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
