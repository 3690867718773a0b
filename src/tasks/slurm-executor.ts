/** Submits tasks as Slurm job arrays. The store, Node and this package must lie at the same paths on every node. */

import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { groupBy } from "../base/collections.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { builtModule } from "../base/paths.ts";
import type { Executor, Outcome, Task } from "./task.ts";

/** Each is passed to sbatch as it is written. */
export interface SlurmOptions {
  partition?: string;
  account?: string;
  time?: string;
  memory?: string;
}

interface Request {
  task: Task;
  attempts: number;
  settle: (outcome: Outcome) => void;
  fail: (error: unknown) => void;
}

interface JobArray {
  id: string;
  folder: string;
  /** By array index. */
  unsettled: Map<number, Request>;
}

const maxAttempts = 3;
/** Slurm's default MaxArraySize allows no more. */
const maxArraySize = 1000;
const pollMilliseconds = 2000;
/** A busy controller drops a query now and then. */
const maxFailedPolls = 30;

// Paths arrive as arguments, so that no user's text is ever part of a script.
const script = '#!/bin/sh\nexec "$@" "$SLURM_ARRAY_TASK_ID" >"$SLURM_ARRAY_TASK_ID.log" 2>&1\n';

export function createSlurmExecutor(storeFolder: string, options: SlurmOptions): Executor {
  const waiting: Request[] = [];
  const open = new Set<Request>();
  const closing = new AbortController();
  let arrays: JobArray[] = [];
  let watching: Promise<void> | undefined;

  async function submitWaiting(): Promise<void> {
    for (const alike of groupBy(waiting.splice(0), ({ task }) => task.threads).values()) {
      while (alike.length > 0) arrays.push(await submit(alike.splice(0, maxArraySize), storeFolder, options));
    }
  }

  async function collect(queued: Set<string>): Promise<void> {
    for (const { id, folder, unsettled } of arrays) {
      for (const [index, request] of unsettled) {
        if (queued.has(`${id}_${index}`)) continue;
        unsettled.delete(index);
        const written = await readFile(join(folder, `${index}.outcome.json`), "utf8").catch(() => undefined);
        if (!written && ++request.attempts < maxAttempts) {
          waiting.push(request);
          continue;
        }
        const log = join(folder, `${index}.log`);
        const message = `Its job was killed ${maxAttempts} times. Raise slurm.time or slurm.memory, or see ${log}.`;
        open.delete(request);
        request.settle(written ? JSON.parse(written) : { status: "failed", cause: "other", message });
      }
    }
    arrays = arrays.filter(({ unsettled }) => unsettled.size > 0);
  }

  async function watch(): Promise<void> {
    let failedPolls = 0;
    while (!closing.signal.aborted) {
      // Tasks that became ready together go out as one array.
      await sleep(50);
      await submitWaiting();
      await sleep(pollMilliseconds, undefined, { signal: closing.signal });
      if (arrays.length === 0) continue;
      const queue = await slurm("squeue", ["--me", "--all", "--noheader", "--array", "--format=%F_%K"]).catch(
        (error) => {
          if (++failedPolls > maxFailedPolls) throw error;
        },
      );
      if (queue === undefined) continue;
      failedPolls = 0;
      await collect(new Set(queue.split(/\s+/)));
    }
  }

  return {
    run: (task) =>
      new Promise((settle, fail) => {
        const request = { task, attempts: 0, settle, fail };
        waiting.push(request);
        open.add(request);
        watching ??= watch().catch((error) => {
          if (!closing.signal.aborted) for (const { fail } of open) fail(error);
        });
      }),
    close: async () => {
      closing.abort();
      await watching;
      const ids = arrays.map(({ id }) => id);
      if (ids.length > 0) await slurm("scancel", ["--quiet", ...ids]);
    },
  };
}

async function submit(requests: Request[], storeFolder: string, options: SlurmOptions): Promise<JobArray> {
  await mkdir(join(storeFolder, "slurm"), { recursive: true });
  const folder = await mkdtemp(join(storeFolder, "slurm", "array-"));
  await writeFile(join(folder, "job.sh"), script);
  for (const [i, { task }] of requests.entries()) await writeFile(join(folder, `${i}.task.json`), JSON.stringify(task));
  const flags = {
    "job-name": "vulnassay",
    array: `0-${requests.length - 1}`,
    "cpus-per-task": requests[0].task.threads,
    chdir: folder,
    output: "/dev/null",
    partition: options.partition,
    account: options.account,
    time: options.time,
    mem: options.memory,
  };
  const reply = await slurm("sbatch", [
    "--parsable",
    ...Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}=${value}`)),
    ...[join(folder, "job.sh"), process.execPath, builtModule("tasks/slurm-worker.js"), storeFolder],
  ]);
  return { id: reply.trim().split(";")[0], folder, unsettled: new Map(requests.entries()) };
}

async function slurm(command: string, args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { maxBuffer: Number.POSITIVE_INFINITY })).stdout;
  } catch (error) {
    const { code, stderr } = error as { code?: string; stderr?: string };
    if (code === "ENOENT")
      throw new InputError(`${command} was not found. Run on a Slurm host, or use --executor local.`);
    const reason = (stderr || messageOf(error)).trim().replaceAll("\n", " ");
    throw new InputError(`${command} failed (${reason}). Check the slurm settings in study.yaml.`);
  }
}
