/** The store and the executor of one study, and what has become of its tasks. */

import { type Context, threadsOf } from "../base/context.ts";
import { createLocalExecutor } from "../tasks/local-executor.ts";
import { runTasks, succeeded } from "../tasks/run.ts";
import { createSlurmExecutor } from "../tasks/slurm-executor.ts";
import { openStore, type Store } from "../tasks/store.ts";
import type { Outcome, Ref, Task } from "../tasks/task.ts";
import type { CheckedOptions } from "./options.ts";
import type { StudyResults } from "./results.ts";

export interface Runner extends Pick<Store, "read" | "put"> {
  /** Threads for a task whose result does not depend on their number. */
  widest: number;
  run: (stage: string, plan: Task[]) => Promise<void>;
  outcomeOf: (task: Task) => Outcome | undefined;
  /** As `read`, but undefined if the task has failed. */
  fetch: <Value>(ref: Ref<Value>) => Promise<Value | undefined>;
  failures: () => StudyResults["failures"];
  count: (status: Outcome["status"]) => number;
}

export type RunnerOptions = Pick<CheckedOptions, "executor" | "slurm" | "taskThreads"> &
  Context & { signal?: AbortSignal };

export async function openRunner(cache: string, options: RunnerOptions): Promise<Runner> {
  const store = await openStore(cache);
  const onCluster = options.executor === "slurm";
  const labels = new Map<string, string>();
  let outcomes = new Map<string, Outcome>();

  async function run(stage: string, plan: Task[]): Promise<void> {
    for (const { key, label } of plan) labels.set(key, label);
    const executor = onCluster
      ? createSlurmExecutor(cache, options.slurm ?? {})
      : createLocalExecutor(cache, threadsOf(options));
    outcomes = await runTasks(plan, { ...options, store, executor, stage }, outcomes).finally(executor.close);
  }

  return {
    widest: onCluster ? (options.taskThreads ?? 1) : threadsOf(options),
    run,
    read: store.read,
    put: store.put,
    outcomeOf: ({ key }) => outcomes.get(key),
    fetch: async (ref) => ("hash" in ref || succeeded(outcomes.get(ref.resultOf)) ? store.read(ref) : undefined),
    failures: () =>
      [...labels].flatMap(([key, task]) => {
        const outcome = outcomes.get(key);
        return outcome?.status === "failed" ? { task, message: outcome.message } : [];
      }),
    count: (status) => [...outcomes.values()].filter((outcome) => outcome.status === status).length,
  };
}
