import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { resultsIn, smallFiles, start, until, vulnassay } from "../cli.ts";
import { scratch } from "../scratch.ts";

const yaml = `
train: [a.jsonl]
outside: c.jsonl
out: out
detectors: [bgru]
representations: [word2vec]
epochs: 2
seeds: 1
slurm: { partition: tests, time: "10:00", memory: 1G }
`;

function studyFolder(text = yaml) {
  const folder = join(scratch(), `it's a "study" of $HOME; 100%j`);
  mkdirSync(folder);
  for (const [name, content] of Object.entries({ ...smallFiles, "study.yaml": text }))
    writeFileSync(join(folder, name), content);
  return folder;
}

function jobs(states = "PENDING,RUNNING") {
  const listing = execFileSync("squeue", ["--noheader", "--array", `--states=${states}`, "--format=%F_%K"], {
    encoding: "utf8",
  });
  return listing.split("\n").filter(Boolean);
}

const onSlurm = ["study", "study.yaml", "--executor", "slurm"];

async function localResults(cwd) {
  await vulnassay(["study", "study.yaml", "--out", "local"], { cwd });
  return resultsIn(cwd, "local").results;
}

it("gives a local run's results, although one task is cancelled", async () => {
  const cwd = studyFolder();
  const { finished } = start(onSlurm, { cwd });
  const victim = await until(() => jobs("RUNNING")[0]);
  execFileSync("scancel", [victim]);
  expect(await finished).toMatchObject({ status: 0, stderr: expect.stringMatching(/Tasks: \d+ of \d+/) });
  expect(jobs("CANCELLED")).toContain(victim);
  expect(resultsIn(cwd, "out").results).toEqual(await localResults(cwd));
});

it("cancels its jobs on Ctrl-C, and resumes", async () => {
  const cwd = studyFolder();
  const { child, finished } = start(onSlurm, { cwd, detached: true });
  await until(() => jobs().length > 3);
  process.kill(-child.pid, "SIGINT");
  expect((await finished).status).toBe(1);
  expect(jobs()).toEqual([]);
  expect((await vulnassay(onSlurm, { cwd })).status).toBe(0);
  const { results, timings } = resultsIn(cwd, "out");
  expect(timings.tasksReused).toBeGreaterThanOrEqual(2);
  expect(results).toEqual(await localResults(cwd));
});

it("passes on Slurm's refusal in one line", async () => {
  const { status, stderr } = await vulnassay(onSlurm, { cwd: studyFolder(yaml.replace("tests", "nowhere")) });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^vulnassay: sbatch failed .*partition.*study\.yaml\.\n$/);
});
