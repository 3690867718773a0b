import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { resultsIn, smallFiles, smallStudy, vulnassay } from "../cli.ts";
import { scratch } from "../scratch.ts";

it("makes no network call and changes no file outside its output folder, native code included", async () => {
  const cwd = scratch(smallFiles);
  const log = join(scratch(), "calls");
  const prefix = [
    "strace",
    "--follow-forks",
    "--seccomp-bpf",
    "--trace=%network,%file",
    "--string-limit=500",
    `--output=${log}`,
  ];
  const { status } = await vulnassay([...smallStudy, "--task-threads", "2", "--out", "run"], {
    cwd,
    prefix,
    env: { PATH: process.env.PATH, HOME: scratch() },
  });
  expect(status).toBe(0);
  const calls = readFileSync(log, "utf8").split("\n");
  expect(calls.filter((call) => /AF_INET|\bconnect\(/.test(call))).toEqual([]);
  const changed = calls
    .filter((call) => /O_WRONLY|O_RDWR|O_CREAT|\b(mkdir|rename|unlink|link|symlink|truncate)(at2?)?\(/.test(call))
    .map((call) => resolve(cwd, /"([^"]*)"/.exec(call)[1]));
  expect(changed.length).toBeGreaterThan(20);
  expect(changed.filter((path) => !path.startsWith(join(cwd, "run")) && path !== "/dev/null")).toEqual([]);
});

it("stops at a full disk, and finishes with the same results once there is room", async () => {
  const cwd = scratch(smallFiles);
  const disk = scratch();
  execFileSync("mount", ["--types", "tmpfs", "--options", "size=600k", "tmpfs", disk]);
  onTestFinished(() => void execFileSync("umount", [disk]));
  const onDisk = [...smallStudy, "--out", join(disk, "run")];
  expect(await vulnassay(onDisk, { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/vulnassay: .*(room|free space)/),
  });
  execFileSync("mount", ["--options", "remount,size=50m", disk]);
  expect((await vulnassay(onDisk, { cwd })).status).toBe(0);
  await vulnassay([...smallStudy, "--out", "whole"], { cwd });
  expect(resultsIn(disk, "run").timings.tasksReused).toBeGreaterThan(0);
  expect(resultsIn(disk, "run").results).toEqual(resultsIn(cwd, "whole").results);
});
