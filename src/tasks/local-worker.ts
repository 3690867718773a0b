/** A child process that performs the tasks sent to it, one after another. */

import type { Progress } from "../base/context.ts";
import { perform } from "./perform.ts";
import type { Outcome, Task } from "./task.ts";

export type WorkerMessage = { progress: Progress } | { outcome: Outcome };

const storeFolder = process.argv[2];
let reportedAt = 0;

function send(message: WorkerMessage): void {
  process.send?.(message, undefined, {}, (error) => error && process.exit());
}

function report(progress: Progress): void {
  if (performance.now() - reportedAt < 250) return;
  reportedAt = performance.now();
  send({ progress });
}

process.on("message", async (task: Task) => send({ outcome: await perform(task, storeFolder, report) }));
process.on("disconnect", () => process.exit());
