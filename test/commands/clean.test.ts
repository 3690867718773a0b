import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { range } from "../../src/base/collections.ts";
import { builtModule } from "../../src/base/paths.ts";
import { auditCorpus } from "../../src/characterize/audit.ts";
import { cleanRows } from "../../src/characterize/cleaning/decide.ts";
import { clean } from "../../src/commands/clean.ts";
import { corpusOf, loadCorpus } from "../../src/datasets/load.ts";
import { parseDataset } from "../../src/datasets/source.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";
import { scratch } from "../scratch.ts";

function setUp(rows, files = {}) {
  const lines = rows.map((row, i) => (typeof row === "string" ? row : JSON.stringify({ id: `s${i}`, ...row })));
  const root = scratch({ "in/data.jsonl": lines.join("\n"), ...files });
  const [input, out] = [join(root, "in"), join(root, "out")];
  return { root, input, out, run: (options = {}) => clean(input, { out, threads: 1, ...options }) };
}

const readBack = (out) => loadCorpus(parseDataset(out), { threads: 1 });
const samplesIn = async (out) => (await readBack(out)).entries.map(({ sample }) => sample);
const textOf = (out, name) => readFileSync(join(out, name), "utf8");
const removedIn = (out) => textOf(out, "removed.jsonl").split("\n").filter(Boolean).map(JSON.parse);
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, textOf(folder, name)]);

const scale = (name, more = "") =>
  `void ${name}(float *v, int n, float by) { for (int i = 0; i < n; i++) v[i] *= by; ${more} }`;
const synthetic = generateSamples({ size: 200, diversity: 1 });

test("every row is kept or listed with its reason", async () => {
  const { out, run } = setUp([
    { code: scale("grow"), label: 1 },
    { code: `// copy\n${scale("grow")}`, label: 1 },
    { code: scale("shrink"), label: 1 },
    { code: scale("grow", "n++;"), label: 1 },
    { code: scale("grow", "n = 0;"), label: 0 },
    { code: "int one_bad(void) { return 1; }", label: 1 },
    { code: "int one_good(void) { return 1; }", label: 0 },
    { code: "int two(void) { return 2; }", label: -1 },
    "{broken",
  ]);
  const { counts } = await run();
  expect((await samplesIn(out)).map(({ id }) => id).sort()).toEqual(["s0", "s4"]);
  expect(removedIn(out).map(({ id, reason, of }) => [id, reason, of])).toEqual([
    ["s1", "exact-duplicate", "s0"],
    ["s2", "renamed-duplicate", "s0"],
    ["s3", "near-duplicate", "s0"],
    ["s5", "conflict", "s6"],
    ["s6", "conflict", "s5"],
    [expect.stringContaining("8"), "unlabelled", undefined],
    [expect.stringContaining("9"), "bad-row", undefined],
  ]);
  expect(counts).toMatchObject({ read: 9, kept: 2, vulnerable: 1, dropped: { conflict: 2 } });
});

test.each([
  ["one commit", { commit: "c" }, "row[k & 7]"],
  ["nothing but their tokens once renamed", {}, "safe_row[k]"],
])("a function and its fix that share %s both stay, in one part", async (_, shared, mended) => {
  const { out, run } = setUp([
    { code: "char at(int k) { return row[k]; }", label: 1, split: "train", ...shared },
    { code: `char at(int k) { return ${mended}; }`, label: 0, split: "test", ...shared },
  ]);
  const { notes } = await run();
  expect((await samplesIn(out)).map(({ split }) => split)).toEqual(["train", "train"]);
  expect(notes).toContain("Too few groups for a test part, so it has no file.");
});

test("cleaning some rows ignores the others", async () => {
  const samples = [1, 0, 1].map((label, i) => ({ id: `s${i}`, code: scale("grow"), label }));
  expect(cleanRows(await corpusOf("three", samples, { threads: 1 }), [2, 0])).toEqual({
    kept: [2],
    removed: [{ row: 0, reason: "exact-duplicate", of: 2 }],
  });
});

test("an audit of the copy finds no duplicate, conflict or leakage", async () => {
  const row = fc.record({
    code: fc
      .tuple(fc.constantFrom("a", "b", "c_bad"), fc.nat(9), fc.constantFrom("", "/* */", "n++;", "by = 1.5 / n;"))
      .map(([name, n, more]) => (n < 3 ? scale(name, more) : `int ${name}(void) { ${more} return ${n}; }`)),
    label: fc.constantFrom(0, 1),
    commit: fc.option(fc.nat(12).map(String)),
  });
  const rowsOf = fc.array(row, { maxLength: 80, size: "max" });
  await fc.assert(
    fc.asyncProperty(rowsOf, fc.nat(), async (rows, seed) => {
      const { out, run } = setUp([...rows, { code: "void unique(void) {}", label: 0 }]);
      const { counts } = await run({ seed });
      const corpus = await readBack(out);
      const said = auditCorpus(corpus).findings.map(({ check, summary }) => `${check} ${summary}`);
      expect(said.filter((text) => /duplicate|conflict|leak/i.test(text))).toEqual([]);
      expect([corpus.counts.read, counts.kept + removedIn(out).length]).toEqual([counts.kept, rows.length + 1]);
    }),
    { numRuns: 25 },
  );
});

test("Parquet holds the same samples as JSON Lines, and the card names the files", async () => {
  const { out, run } = setUp(synthetic);
  await run();
  const asJson = await samplesIn(out);
  await run({ format: "parquet" });
  expect(await samplesIn(out)).toEqual(asJson);
  const files = ["train", "validation", "test"].map((split) => ({ split, path: `${split}.parquet` }));
  expect(parse(textOf(out, "README.md").split("---\n")[1]).configs[0].data_files).toEqual(files);
  expect(readdirSync(out).filter((name) => name.endsWith(".jsonl"))).toEqual(["removed.jsonl"]);
});

test("a split by date tests on the newest samples, and keeps the oldest of two copies", async () => {
  const copies = [undefined, "2031-01-01", "1999-01-01"].map((date) => ({ code: scale("grow"), label: 1, date }));
  const { out, run } = setUp([...copies, ...synthetic]);
  await run({ split: "date" });
  const samples = await samplesIn(out);
  const datesOf = (name) => samples.flatMap(({ split, date }) => (split === name ? date : [])).sort();
  expect(datesOf("train")[0]).toBe("1999-01-01");
  expect(datesOf("train").at(-1) < datesOf("test")[0]).toBe(true);
});

test("a split by project holds whole projects out, and needs more than one", async () => {
  const { out, run } = setUp(synthetic);
  await run({ split: "project" });
  const samples = await samplesIn(out);
  const tested = new Set(samples.flatMap(({ split, project }) => (split === "test" ? project : [])));
  expect(samples.filter(({ split, project }) => tested.has(project) !== (split === "test"))).toEqual([]);
  const single = setUp(synthetic.map((sample) => ({ ...sample, project: "only" })));
  await expect(single.run({ split: "project" })).rejects.toThrow("too few projects");
});

test("malformed functions go only when asked", async () => {
  const { run } = setUp(range(3).map((i) => ({ code: `int f(void) { return ${i}; ${i ? "}" : ""}`, label: i % 2 })));
  expect((await run()).counts.dropped).toEqual({});
  expect((await run({ dropMalformed: true })).counts.dropped).toEqual({ malformed: 1 });
});

describe("the output folder", () => {
  test("the same seed gives the same bytes, and the input and the user's own files stay", async () => {
    const { input, out, run } = setUp(synthetic);
    const before = contentsOf(input);
    await run();
    writeFileSync(join(out, "notes.md"), "mine");
    const first = contentsOf(out);
    await run({ seed: 2 });
    expect(contentsOf(out)).not.toEqual(first);
    await run();
    expect([contentsOf(out), contentsOf(input)]).toEqual([first, before]);
  });

  test("someone else's folder is refused", async () => {
    const { out, run } = setUp(synthetic, { "out/train.jsonl": "mine" });
    await expect(run()).rejects.toThrow("holds files that clean did not write");
    expect(contentsOf(out)).toEqual([["train.jsonl", "mine"]]);
  });

  test("an edited file is not replaced", async () => {
    const { out, run } = setUp(synthetic);
    await run();
    writeFileSync(join(out, "README.md"), "edited");
    await expect(run()).rejects.toThrow("README.md is not as clean wrote it");
  });

  test("it may not overlap the input, even through a link", async () => {
    const { root, input, out, run } = setUp(synthetic);
    symlinkSync(input, join(root, "link"));
    for (const folder of [input, join(input, "a/b"), join(root, "link/clean"), root]) {
      await expect(run({ out: folder })).rejects.toThrow("overlaps the input");
    }
    await run();
    await expect(clean(join(out, "train.jsonl"), { out })).rejects.toThrow("overlaps the input");
  });
});

test("the command prints its counts, and refuses an unknown format as a usage error", () => {
  const { input, out } = setUp(synthetic.slice(0, 20));
  const run = (...flags) =>
    spawnSync(process.execPath, [builtModule("cli/main.js"), "clean", input, "--out", out, ...flags], {
      encoding: "utf8",
    });
  expect(run("--threads", "1").stdout).toMatch(/kept \d+ of 20 samples[\s\S]*train\.jsonl/);
  expect(run("--format", "xml").status).toBe(2);
});
