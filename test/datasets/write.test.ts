import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Sample } from "../../src/datasets/sample.ts";
import { writeSamples } from "../../src/datasets/write.ts";
import { scratch } from "../scratch.ts";
import { readPaths } from "./reading.ts";

const full: Sample = {
  id: "170000000000000000000000000000000000009",
  code: "char b [ 4 ] ;\r\nstrcpy ( b , s ) ; /* é 😀 */",
  label: 1,
  flawLines: [2],
  flawLinesInferred: true,
  group: "SARD-12",
  pair: "p1",
  commit: "00e1",
  cve: "CVE-2020-1234",
  cwe: ["CWE-121", "CWE-787"],
  project: "ring",
  date: "2020-01-02T03:04:05+01:00",
  split: "validation",
  part: "SARD",
  slice: { kind: "FC", anchor: "strcpy", line: 2 },
};

async function roundTrip(name: string, samples: Sample[]) {
  const path = join(scratch(), "new", name);
  await writeSamples(path, samples);
  return (await readPaths([path])).samples;
}

test.each(["out.jsonl", "out.parquet"])("%s reads back without loss", async (name) => {
  const optional = Object.fromEntries(Object.entries(full).map(([key, value]) => [key, fc.constant(value)]));
  const varied = {
    code: fc.string({ unit: "grapheme" }).map((text) => `f();\n${text}`),
    label: fc.constantFrom(0, 1),
    flawLines: fc.constantFrom([], [1, 2]),
    flawLinesInferred: fc.boolean(),
    slice: fc.constantFrom({}, { line: 1 }, full.slice),
  };
  const sample = fc.record({ ...optional, ...varied }, { requiredKeys: ["id", "code", "label"] as never[] });
  await fc.assert(
    fc.asyncProperty(fc.array(sample, { minLength: 1 }), async (samples) => {
      expect(await roundTrip(name, samples as unknown as Sample[])).toEqual(samples);
    }),
    { numRuns: 30 },
  );
});

test("slice text reads back with its code, label, anchor and origin", async () => {
  const ruled = `/*\n${"-".repeat(40)}\n*/ f ( ) ;`;
  const read = await roundTrip("out.txt", [
    full,
    { id: "my file.c", code: ruled, label: 0, commit: "ab12", slice: {} },
  ]);
  expect(read).toMatchObject([
    { code: full.code.replace("\r", ""), label: 1, group: "SARD-12", slice: { anchor: "strcpy", line: 2 } },
    { code: ruled.replace("-", " -"), label: 0, group: "ab12", slice: {} },
  ]);
});

test.each(["out.jsonl", "out.parquet"])("a failure leaves the earlier %s, and nothing else", async (name) => {
  const folder = scratch({ [name]: "earlier" });
  function* failing() {
    yield full;
    throw new Error("the source failed");
  }
  await expect(writeSamples(join(folder, name), failing())).rejects.toThrow("the source failed");
  expect(readdirSync(folder)).toEqual([name]);
  expect(readFileSync(join(folder, name), "utf8")).toBe("earlier");
});

test("an unknown extension or an unusable folder is refused", async () => {
  const folder = scratch({ file: "" });
  await expect(writeSamples(join(folder, "out.xlsx"), [full])).rejects.toThrow(/End its name in .jsonl/);
  await expect(writeSamples(join(folder, "file/out.jsonl"), [full])).rejects.toThrow(/Cannot write/);
});
