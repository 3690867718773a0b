import { availableParallelism } from "node:os";

export interface Progress {
  stage: string;
  done: number;
  /** Absent while the size of the work is unknown. */
  total?: number;
  /** The share of the work that is done, where steps are unequal. Default: done / total. */
  fraction?: number;
  /** What is happening right now. */
  detail?: string;
}

/** How long-running work may use the machine, and where it reports. */
export interface Context {
  /** Default: every core. */
  threads?: number;
  onProgress?: (progress: Progress) => void;
}

export function threadsOf(context: Context): number {
  return context.threads ?? availableParallelism();
}
