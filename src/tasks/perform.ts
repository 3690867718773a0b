import { pathToFileURL } from "node:url";
import type { Context } from "../base/context.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { openStore } from "./store.ts";
import type { Job, Outcome, Task } from "./task.ts";

/** Runs a task in this process and stores its result. */
export async function perform(task: Task, storeFolder: string, onProgress?: Context["onProgress"]): Promise<Outcome> {
  try {
    const store = await openStore(storeFolder);
    // Another run that shares the store may have got there while this task waited.
    if (await store.has(task.key)) return { status: "reused" };
    const { run }: { run: Job<unknown> } = await import(pathToFileURL(task.module).href);
    await store.write(task.key, await run(task.input, { threads: task.threads, read: store.read, onProgress }));
    return { status: "done" };
  } catch (error) {
    const diskFull = error instanceof Error && "code" in error && /^E(NOSPC|DQUOT|FBIG)$/.test(String(error.code));
    const cause = diskFull ? "disk" : error instanceof InputError ? "input" : "other";
    return { status: "failed", cause, message: messageOf(error) };
  }
}
