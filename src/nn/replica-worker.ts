/** A worker thread's side of replicas.ts. */

import { workerData } from "piscina";
import type { Replica } from "./replicas.ts";
import { openSessionOnAnyThread } from "./runtime.ts";

const { onnx, threads }: Replica = workerData;
const session = await openSessionOnAnyThread(onnx, threads);

export const close: () => Promise<void> = session.close;
export default session.run;
