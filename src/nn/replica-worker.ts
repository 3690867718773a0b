/** A worker thread's side of replicas.ts. */

import { workerData } from "piscina";
import { type Feeds, openSessionOnAnyThread } from "./runtime.ts";

const opening = openSessionOnAnyThread(workerData, { threads: 1 });
// A failure is thrown when the first batch comes.
opening.catch(() => {});

export default async function run(feeds: Feeds): Promise<Record<string, Float32Array>> {
  return (await opening).run(feeds);
}

export async function close(): Promise<void> {
  await (await opening).close();
}
