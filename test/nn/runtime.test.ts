import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { builtModule } from "../../src/base/paths.ts";
import { scratch } from "../scratch.ts";

const moduleUrl = (name: string) => JSON.stringify(pathToFileURL(builtModule(`nn/${name}.js`)));
const program = `Promise.all([import(${moduleUrl("runtime")}), import(${moduleUrl("tensor")})]).then(async ([runtime, tensor]) => {
  const session = await runtime.compile({ y: tensor.scalar(7) }, 1);
  console.log(String((await session.run({})).y[0]));
})`;

test("running a graph writes nothing under the home, temporary or working folder", () => {
  const folder = scratch();
  const env = { HOME: folder, TMPDIR: folder };
  expect(execFileSync(process.execPath, ["-e", program], { env, cwd: folder, encoding: "utf8" })).toBe("7\n");
  expect(readdirSync(folder)).toEqual([]);
});

test("a worker thread, which cannot turn telemetry off, may not load the runtime", async () => {
  const error = await new Promise((resolve) => new Worker(program, { eval: true }).on("error", resolve));
  expect(String(error)).toContain("only on a main thread");
});
