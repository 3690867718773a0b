/** Runs tasks in child processes, so that a native crash loses one task, and never on more threads than it was given. */

import { type ChildProcess, fork } from "node:child_process";
import { builtModule } from "../base/paths.ts";
import type { WorkerMessage } from "./local-worker.ts";
import type { Executor, Outcome, Task } from "./task.ts";

interface Request {
  task: Task;
  onProgress: Parameters<Executor["run"]>[1];
  settle: (outcome: Outcome) => void;
}

interface Worker {
  child: ChildProcess;
  request?: Request;
}

export function createLocalExecutor(storeFolder: string, threads: number): Executor {
  const waiting: Request[] = [];
  const workers = new Set<Worker>();

  function finish(worker: Worker, outcome: Outcome): void {
    worker.request?.settle(outcome);
    worker.request = undefined;
    setImmediate(dispatch);
  }

  function startWorker(): Worker {
    const child = fork(builtModule("tasks/local-worker.js"), [storeFolder], {
      execArgv: [],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const worker: Worker = { child };
    let fatalError = "";
    child.stderr?.on("data", (chunk: Buffer) => {
      fatalError = /^.*(FATAL ERROR|Error:).*$/m.exec(chunk.toString())?.[0] ?? fatalError;
    });
    child.on("message", (message: WorkerMessage) => {
      if ("progress" in message) worker.request?.onProgress(message.progress);
      else finish(worker, message.outcome);
    });
    const lose = (how: string): void => {
      const message = `Its process ended (${how}). ${fatalError}`.trim();
      if (workers.delete(worker)) finish(worker, { status: "failed", cause: "other", message });
    };
    child.on("error", (error) => lose(error.message));
    child.on("close", (code, signal) => lose(signal ?? `exit status ${code}`));
    workers.add(worker);
    return worker;
  }

  /** The dearest task goes first, so that no core idles through a long last one. */
  function dispatch(): void {
    waiting.sort((a, b) => b.task.cost - a.task.cost);
    while (waiting.length > 0) {
      const busy = [...workers].reduce((sum, worker) => sum + (worker.request?.task.threads ?? 0), 0);
      if (busy > 0 && busy + waiting[0].task.threads > threads) return;
      const worker = [...workers].find(({ request }) => !request) ?? startWorker();
      [worker.request] = waiting.splice(0, 1);
      worker.child.send(worker.request.task);
    }
  }

  return {
    run: (task, onProgress) =>
      new Promise((settle) => {
        waiting.push({ task, onProgress, settle });
        setImmediate(dispatch);
      }),
    close: async () => {
      waiting.length = 0;
      for (const { child } of workers) child.kill("SIGKILL");
      workers.clear();
    },
  };
}
