import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtModule } from "../../src/base/paths.ts";
import { convert } from "../../src/commands/convert.ts";
import { loadCorpus } from "../../src/datasets/load.ts";
import { parseDataset } from "../../src/datasets/source.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";
import { scratch } from "../scratch.ts";

const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const samplesIn = async (path) => (await loadCorpus(parseDataset(path))).entries.map((entry) => entry.sample);

const code = "void f(char *s, int n) {\n  char b[8];\n  if (n)\n    strcpy(b, s); // copy\n}";
const rows = [
  { id: "known", code, label: 1, flawLines: [4], commit: "c1" },
  { id: "unknown", code, label: 1 },
  { id: "plain", code: "int g(void) { return 0; }", label: 0 },
];

function setUp(data = rows) {
  const folder = scratch({ "in/data.jsonl": jsonLines(data) });
  return { folder, input: join(folder, "in", "data.jsonl"), out: join(folder, "out.jsonl") };
}

test.each(["jsonl", "parquet"])("samples read back from %s without loss, duplicates included", async (extension) => {
  const samples = generateSamples({ size: 10 });
  samples.push({ ...samples[0], id: "again" });
  const { folder, input } = setUp(samples);
  const out = join(folder, `out.${extension}`);
  expect((await convert(input, { out })).written.samples).toBe(11);
  expect(await samplesIn(out)).toEqual(samples);
});

test("a pair becomes two samples, with flaw lines", async () => {
  const { input, out } = setUp([{ func_before: code, func_after: code.replace("strcpy", "copy_some") }]);
  await convert(input, { out });
  const [before, after] = readFileSync(out, "utf8").trim().split("\n").map(JSON.parse);
  expect(before).toMatchObject({ code, label: 1, flawLines: [4], pair: after.pair });
  expect(after.label).toBe(0);
});

test("slices keep their function's origin, and unlabelled ones are counted instead of written", async () => {
  const { input, out } = setUp();
  const result = await convert(input, { out, granularity: "slice" });
  expect(result.written).toEqual({ samples: 3, vulnerable: 3 });
  expect(result.notWritten).toEqual({ unlabelledSlices: 3, functionsWithoutSlices: 1 });
  expect((await samplesIn(out)).find(({ slice }) => slice.kind === "FC")).toEqual({
    id: "known/3",
    code: "void f ( char * s , int n )\nchar b [ 8 ] ;\nif ( n )\nstrcpy ( b , s ) ;",
    label: 1,
    flawLines: [4],
    slice: { kind: "FC", anchor: "strcpy", line: 4 },
    commit: "c1",
    group: "known",
  });
});

test("gadgets follow data alone, and SySeVR's format reads back", async () => {
  const { folder, input } = setUp();
  const out = join(folder, "gadgets.txt");
  await convert(input, { out, gadgets: true });
  expect(await samplesIn(out)).toMatchObject([
    { code: "void f ( char * s , int n )\nchar b [ 8 ] ;\nstrcpy ( b , s ) ;", label: 1, slice: { anchor: "strcpy" } },
  ]);
});

test("no file is left when there is nothing to write", async () => {
  const { input, out } = setUp([rows[1]]);
  await expect(convert(input, { out, granularity: "slice" })).rejects.toThrow(/no labelled slice \(3 slices/);
  expect(existsSync(out)).toBe(false);
});

test("the input is never overwritten, under any name", async () => {
  const { folder, input } = setUp();
  const link = join(folder, "link.jsonl");
  symlinkSync(input, link);
  for (const [dataset, out] of [
    [input, input],
    [link, input],
    [join(folder, "in"), input],
    [join(folder, "in"), link],
  ]) {
    await expect(convert(dataset, { out })).rejects.toThrow(/part of the input/);
  }
  expect(readFileSync(input, "utf8")).toBe(jsonLines(rows));
});

test("the command prints one JSON document, and exits 2 on a usage error", () => {
  const { input, out } = setUp();
  const run = (...flags) =>
    spawnSync(process.execPath, [builtModule("cli/main.js"), "convert", input, "--out", out, ...flags], {
      encoding: "utf8",
    });
  expect(JSON.parse(run("--json").stdout).counts).toEqual({ read: 3, kept: 3, vulnerable: 2, dropped: {} });
  expect(run("--gadgets", "--granularity", "function")).toMatchObject({ status: 2, stdout: "" });
});
