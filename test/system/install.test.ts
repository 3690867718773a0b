import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { scratch } from "../scratch.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** A user's shell has none of the settings that npm passes to this project's scripts. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(onnx|local_prefix)/i.test(name)),
);

async function run(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

async function tarball() {
  const folder = scratch();
  return join(folder, (await run(root, "npm", "pack", "--pack-destination", folder)).trim().split("\n").at(-1));
}

it.each([
  ["the packed tarball", tarball],
  ["a git URL", () => `git+${pathToFileURL(root)}`],
])("installs from %s", { timeout: 900_000 }, async (_, source) => {
  const cwd = scratch({ "package.json": "{}" });
  await run(cwd, "npm", "install", await source());
  const demo = "demo --detectors bgru --representations word2vec --epochs 1".split(" ");
  expect(await run(cwd, join(cwd, "node_modules/.bin/vulnassay"), ...demo)).toContain("report.html");
  const program = 'import { inspect } from "vulnassay"; console.log(typeof inspect);';
  expect(await run(cwd, process.execPath, "--input-type=module", "--eval", program)).toBe("function\n");
});
