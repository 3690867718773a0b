/** A task is plain JSON: a call of one job, under a key made of everything that its result depends on. */

import type { Context } from "../base/context.ts";
import { digest } from "../base/hash.ts";
import { sourceDigest } from "./source-digest.ts";

/**
 * Names a stored value: by its hash, or as one part of a task's result. A task whose input holds the second kind
 * waits for that result. `value` is never set: it only carries the type.
 */
export type Ref<Value> = ({ hash: string } | { resultOf: string; part: string }) & { value?: Value };

export type Read = <Value>(ref: Ref<Value>) => Promise<Value>;

export interface JobContext extends Context {
  threads: number;
  read: Read;
}

/** The `run` export of a job's module. Each property of its result is stored, and can be read, on its own. */
export type Job<Input = never, Result extends object = object> = (input: Input, context: JobContext) => Promise<Result>;

export interface Task<Result = unknown> {
  key: string;
  label: string;
  /** The path of the job's module. */
  module: string;
  input: unknown;
  /** Keys of the tasks whose results it reads. */
  needs: string[];
  threads: number;
  /** A guess at its seconds of work. Only ratios matter: they order the queue and give the ETA. */
  cost: number;
  /** Never set: it only carries the type. */
  result?: Result;
}

export interface TaskSpec<Input> extends Pick<Task, "label" | "module" | "threads" | "cost"> {
  input: Input;
  /** What decides the result, where that is not all of the input and the thread count: a file's path, say, does not. */
  identity?: unknown;
}

export function defineTask<J extends Job>(spec: TaskSpec<Parameters<J>[0]>): Task<Awaited<ReturnType<J>>> {
  const { identity, ...task } = spec;
  const needs = new Set<string>();
  const input = JSON.stringify(task.input, (name, value) => {
    if (name === "resultOf") needs.add(value);
    return value;
  });
  const decisive = identity === undefined ? [input, String(task.threads)] : [JSON.stringify(identity), ...needs];
  return { ...task, key: digest(sourceDigest(task.module), ...decisive), needs: [...needs] };
}

export function partOf<Result, Part extends keyof Result & string>(task: Task<Result>, part: Part): Ref<Result[Part]> {
  return { resultOf: task.key, part };
}

export type Outcome =
  | { status: "done" | "reused" }
  /** Its cause is the user's input, a full disk, or anything else. */
  | { status: "failed"; cause: "input" | "disk" | "other"; message: string }
  | { status: "skipped"; message: string };

/** Runs tasks whose inputs are stored. */
export interface Executor {
  /** `onProgress` gets the task's own reports, where the executor can see them. */
  run: (task: Task, onProgress: NonNullable<Context["onProgress"]>) => Promise<Outcome>;
  /** Stops whatever still runs. Its promises then never settle. */
  close: () => Promise<void>;
}
