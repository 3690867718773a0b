/** Chromium's software Vulkan driver stands in for a GPU. */

import { expect, it } from "vitest";
import { jsonLines, readLines, synthetic, vulnassay } from "../cli.ts";
import { scratch } from "../scratch.ts";

const files = { "a.jsonl": jsonLines(synthetic("a", 40)) };
const withDriver = (path) => ({ ...process.env, VK_DRIVER_FILES: path });

it.each(["bgru", "reveal"])("%s learns the same on the GPU as on the CPU", async (detector) => {
  const cwd = scratch(files);
  const env = withDriver("/usr/lib/chromium/vk_swiftshader_icd.json");
  const scores = [];
  for (const device of ["cpu", "gpu"]) {
    const options = ["--detector", detector, "--epochs", "1", "--threads", "1", "--device", device, "--out", device];
    expect(await vulnassay(["train", "a.jsonl", ...options], { cwd, env })).toMatchObject({ status: 0 });
    scores.push(readLines(cwd, device, "predictions.jsonl").map(({ probability }) => probability));
  }
  expect(new Set(scores[0]).size).toBeGreaterThan(3);
  expect(scores[1]).toEqual(scores[0].map((score) => expect.closeTo(score, 3)));
});

it("says so where there is no GPU", async () => {
  const cwd = scratch(files);
  const args = ["train", "a.jsonl", "--device", "gpu", "--out", "model"];
  expect(await vulnassay(args, { cwd, env: withDriver(`${cwd}/no-driver.json`) })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/vulnassay: The GPU cannot be used \(.*adapter.*\)\. .*--device cpu\.\n$/),
  });
});
