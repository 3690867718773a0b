/** Collects the tasks of a study. */

import { builtModule } from "../base/paths.ts";
import { defineTask, type Task } from "../tasks/task.ts";
import type * as audit from "./jobs/audit.ts";
import type * as clean from "./jobs/clean.ts";
import type * as fitBaselines from "./jobs/fit-baselines.ts";
import type * as geometry from "./jobs/geometry.ts";
import type * as judgeSlices from "./jobs/judge-slices.ts";
import type * as score from "./jobs/score.ts";
import type * as scoreBaselines from "./jobs/score-baselines.ts";
import type * as subsets from "./jobs/subsets.ts";
import type * as train from "./jobs/train.ts";
import type * as word2vec from "./jobs/word2vec.ts";

/** By the name of the job's file. */
interface Jobs {
  audit: typeof audit.run;
  clean: typeof clean.run;
  "fit-baselines": typeof fitBaselines.run;
  geometry: typeof geometry.run;
  "judge-slices": typeof judgeSlices.run;
  score: typeof score.run;
  "score-baselines": typeof scoreBaselines.run;
  subsets: typeof subsets.run;
  train: typeof train.run;
  word2vec: typeof word2vec.run;
}

export type TaskOf<Name extends keyof Jobs> = Task<Awaited<ReturnType<Jobs[Name]>>>;

/** Rough seconds for a million tokens of input. */
const rates: Record<keyof Jobs, number> = {
  audit: 2,
  clean: 1,
  "fit-baselines": 0.4,
  geometry: 5,
  "judge-slices": 4,
  score: 1.5,
  "score-baselines": 0.3,
  subsets: 1,
  train: 12,
  word2vec: 1,
};

export interface Plan {
  /** Each comes after those that it needs. One that was added twice runs once. */
  tasks: Task[];
  /** `size` is the millions of tokens that the task works through. */
  add: <Name extends keyof Jobs>(
    job: Name,
    label: string,
    size: number,
    input: Parameters<Jobs[Name]>[0],
  ) => TaskOf<Name>;
}

/** Every task gets the same threads, whatever the machine and the other tasks, so its key and its result stay the same. */
export function createPlan(threads: number): Plan {
  const tasks: Task[] = [];
  return {
    tasks,
    add: (job, label, size, input) => {
      const module = builtModule(`study/jobs/${job}.js`);
      const task = defineTask<Jobs[typeof job]>({ label, module, input, threads, cost: 0.2 + rates[job] * size });
      tasks.push(task);
      return task;
    },
  };
}
