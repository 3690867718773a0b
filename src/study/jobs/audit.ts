import { type Audit, auditCorpus } from "../../characterize/audit.ts";
import type { JobContext } from "../../tasks/task.ts";
import { readCorpus, type StoredCorpus } from "../stored-corpus.ts";

interface Input {
  corpus: StoredCorpus;
  others: StoredCorpus[];
  seed: number;
}

export async function run({ corpus, others, seed }: Input, context: JobContext): Promise<{ audit: Audit }> {
  const [own, ...rest] = await Promise.all([corpus, ...others].map((stored) => readCorpus(context.read, stored)));
  return { audit: auditCorpus(own, { others: rest, seed, ...context }) };
}
