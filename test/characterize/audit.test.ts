import { describe, expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, draw } from "../../src/base/random.ts";
import { auditCorpus } from "../../src/characterize/audit.ts";
import { rankLabels } from "../../src/characterize/label-ranking.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";

const load = (rows, options = {}) =>
  corpusOf(
    "made-up",
    rows.map((row, i) => (row.kind ? row : { id: `s${i}`, ...row })),
    { threads: 1, ...options },
  );

function byCheck({ findings }) {
  return Object.fromEntries(findings.map((finding) => [finding.check, finding]));
}

const audit = async (rows, options = {}) => byCheck(auditCorpus(await load(rows, options)));
const shortcutsIn = (findings) => Object.keys(findings).filter((check) => check.startsWith("shortcut"));

const total = (name, more = "") =>
  `long ${name}(const short *cells, int n) { long sum = 0; while (n-- > 0) sum += cells[n] * 3; ${more} return sum; }`;

/** Synthetic functions whose labels say nothing about them. */
function randomlyLabelled(size, seed = 1, share = 0.5) {
  const random = createRandom(seed, "labels");
  return generateSamples({ size, seed, pairedShare: 0, diversity: 1 }).map(({ flawLines: _, ...sample }) => {
    return { ...sample, label: Number(random() < share) };
  });
}

describe("repeated code", () => {
  test("exact, renamed and near duplicates are told apart, and the fix of a function is none of them", async () => {
    const result = auditCorpus(
      await load([
        { code: total("add"), label: 1 },
        { code: `/* again */\n${total("add").replaceAll(" ", "\n")}`, label: 1 },
        { code: total("tally").replaceAll("cells", "xs"), label: 1 },
        { code: total("add", "sum--;"), label: 1 },
        { code: total("add", "n = 0;"), label: 0 },
      ]),
    );
    const findings = byCheck(result);
    const found = ["exact", "renamed", "near"].map((kind) => findings[`${kind}-duplicates`].examples.map((x) => x.id));
    expect(found).toEqual([["s1"], ["s2"], ["s3"]]);
    expect(result.quality).toEqual({ uniqueness: 0.4, consistency: 1, completeness: 1 });
    expect(result.findings.at(-1).severity).toBe("note");
  });

  test("conflicts count bodies, both verbatim and by tokens", async () => {
    const result = auditCorpus(
      await load([
        ...[0, 1, 1].map((label) => ({ code: "int one(void) { return 1; }", label })),
        { code: "int two(void) { return 2; }", label: 0 },
        { code: "int two(void){return 2;}", label: 1 },
        ...range(5).map((i) => ({ code: `int n(void) { return ${i + 3}; }`, label: 0 })),
      ]),
    );
    expect(byCheck(result)["conflicting-labels"]).toMatchObject({
      count: 5,
      measures: { bodies: 2, verbatimBodies: 1 },
    });
    expect(result.quality.consistency).toBe(0.5);
  });

  test("a repeated gadget is a duplicate, or with the other label a conflict, and is never malformed", async () => {
    const gadget = { code: "LIMIT, 1 )\nvoid relay(char * out)\nstrcat ( out , word );", slice: {}, label: 1 };
    expect(Object.keys(await audit([gadget, gadget])).sort()).toEqual(["class-balance", "exact-duplicates"]);
    const result = auditCorpus(await load([gadget, { ...gadget, label: 0 }]));
    expect(Object.keys(byCheck(result))).toEqual(["conflicting-labels", "class-balance"]);
    expect(result.quality.completeness).toBeNull();
  });

  test("a fix that swaps two names is no conflict, though renaming hides it", async () => {
    const findings = await audit([
      { code: "void fill(char *to) { memset(to, 0, limit); }", label: 1 },
      { code: "void fill(char *to) { memset(to, 0, room); }", label: 0 },
    ]);
    expect(Object.keys(findings)).toEqual(["name-only-differences", "class-balance"]);
  });

  test("another dataset's copies are found whatever their label", async () => {
    const corpus = await load([
      { code: total("add"), label: 1 },
      { code: total("tally"), label: 0 },
      { code: total("add", "sum--;"), label: 0 },
      { code: "int other(void) { return 0; }", label: 0 },
    ]);
    const other = await load([
      { code: "void first(void) {}", label: 1 },
      { code: total("add"), label: 0 },
    ]);
    const { measures } = byCheck(auditCorpus(corpus, { others: [corpus, other] }))["cross-dataset-duplicates"];
    expect(measures).toEqual({ share: 0.75, exact: 1, renamed: 1, near: 1, oppositeLabels: 1 });
  });
});

describe("leakage", () => {
  const flawed = { code: "char at(int k) { return row[k]; }", label: 1, split: "train" };
  const mended = { code: "char at(int k) { return row[k % 9]; }", label: 0, split: "test" };

  test.each(["commit", "pair", "cve", "group"])("a shared %s across the split", async (field) => {
    const findings = await audit([flawed, mended].map((row) => ({ ...row, [field]: "x" })));
    expect(findings["split-leakage"]).toMatchObject({ count: 1, measures: { [field]: 1 }, examples: [{ id: "s1" }] });
    expect(Object.keys(findings)).toEqual(["split-leakage", "class-balance"]);
  });

  test("copies across the split", async () => {
    const findings = await audit([
      { code: total("add"), label: 1, split: "train" },
      { code: total("tally"), label: 1, split: "validation" },
      { code: total("add", "sum--;"), label: 1, split: "test" },
      mended,
    ]);
    expect(findings["split-leakage"].measures).toEqual({ share: 2 / 3, duplicate: 1, nearDuplicate: 1 });
  });

  test("an empty commit ties nothing together", async () => {
    expect(await audit([flawed, mended].map((row) => ({ ...row, commit: "" })))).not.toHaveProperty("split-leakage");
  });
});

describe("damage", () => {
  test("spliced and truncated functions are malformed, with a rate for each class", async () => {
    const result = auditCorpus(
      await load(
        [
          { code: "void drain(int m) {\n  int j;\n   int j;\n     j < m; j++) { pop(j); }", label: 1 },
          { code: "void stop(int m) {\n  if (m) {\n    halt(", label: 1 },
          { code: total("add"), label: 1 },
          { code: "int one(void) { return 1; }", label: 0 },
        ],
        { analyses: ["features"] },
      ),
    );
    expect(byCheck(result).malformed).toMatchObject({ count: 2, measures: { vulnerableRate: 2 / 3, safeRate: 0 } });
    expect(result.quality.completeness).toBe(0.5);
  });

  test("empty samples, bad rows and refused samples are named", async () => {
    const corpus = await load([
      { code: total("add"), label: 1 },
      { code: " \n", label: 0 },
      { kind: "drop", reason: "bad-row", where: "data.csv:7", detail: "a quote is not closed" },
    ]);
    Object.assign(corpus.entries[0], { parse: "failed", refused: "nested too deeply" });
    const findings = byCheck(auditCorpus(corpus));
    expect(findings["bad-rows"].examples).toEqual([{ id: "data.csv:7", note: "a quote is not closed" }]);
    expect([findings.empty.count, findings.refused.examples[0].id, findings.malformed]).toEqual([1, "s0", undefined]);
  });

  test("a pair that differs only in layout is flagged, and a real fix is not", async () => {
    const pair = (id, before, after) => ({ kind: "pair", id, before, after, provenance: {} });
    const findings = await audit([
      pair("indented", "int f(int k) {\n   return k;\n}", "int f(int k) {\n\treturn k;\n}"),
      pair("mended", "int g(int k) {\n   return row[k];\n}", "int g(int k) {\n\treturn row[k & 1];\n}"),
    ]);
    expect(findings["layout-only-pairs"]).toMatchObject({ count: 2, measures: { pairs: 1 } });
    expect(findings["layout-only-pairs"].examples[0].id).toContain("indented");
  });

  test("a fix beyond the cut makes a pair collide", async () => {
    const long = (last) => `void run(int k) { ${"k += 2; ".repeat(130)} ${last} }`;
    const findings = await audit([
      { code: long("use(k);"), label: 1 },
      { code: long("use(k & 1);"), label: 0 },
      { code: long("").replace("2", "3"), label: 0 },
      { code: total("add"), label: 0 },
    ]);
    expect(findings["long-samples"].measures).toEqual({ share: 0.75, colliding: 2, collidingShare: 0.5 });
  });
});

describe("shortcuts", () => {
  test("words that state the label are named even in two rows, and masking them makes no conflict", async () => {
    const findings = await audit([
      { code: "void load_12_bad(int *v) { /* FLAW */ store(v, 64); }", label: 1 },
      { code: "void load_12_goodB2G(int *v) { /* FIX */ store(v, 6); }", label: 0 },
    ]);
    expect(findings["shortcut-names"].summary).toMatch(/“bad”.*“good”/);
    expect(findings["shortcut-comments"].summary).toMatch(/“FLAW”.*“FIX”/);
    expect(Object.keys(findings)).toEqual(["shortcut-names", "shortcut-comments", "class-balance"]);
  });

  const rare = (row) => row % 10 === 0;
  test.each([
    ["layout", /with doubled newlines/, ({ code }, row) => rare(row) && { code: code.replaceAll("\n", "\n\n") }],
    ["braces", /brace/, ({ code }, row) => rare(row) && { code: code.replace("{", "{ {") }],
    ["comments", /“hazard”/, ({ code }, row) => rare(row) && { code: `// hazard\n${code}` }],
    ["visible-names", /“old_api”/, ({ code }, row) => rare(row) && { code: code.replace("{", "{ old_api();") }],
    ["length", /AUC/, ({ code }) => ({ code: code.replace("{", `{${";".repeat(60)}`) })],
    ["project", /“legacy”/, (_, row) => row % 2 === 0 && { project: "legacy" }],
  ])("a tell planted in the %s is found", async (aspect, summary, plant) => {
    const rows = randomlyLabelled(600).map((sample, row) => ({ ...sample, ...(sample.label && plant(sample, row)) }));
    const finding = (await audit(rows))[`shortcut-${aspect}`];
    expect(finding.summary).toMatch(summary);
    expect(finding.examples).toHaveLength(10);
  });

  test("a parse status that follows the label is found", async () => {
    const corpus = await load(randomlyLabelled(200));
    for (const entry of corpus.entries) entry.parse = entry.sample.label ? "repaired" : "clean";
    expect(shortcutsIn(byCheck(auditCorpus(corpus)))).toEqual(["shortcut-parse"]);
  });

  test.each([
    [20, 0.5],
    [100, 0.5],
    [400, 0.1],
    [1000, 0.5],
  ])("%i random labels, a share of %f vulnerable, give none, even among give-away names", async (size, share) => {
    const rows = randomlyLabelled(size, size, share).map((sample, row) => {
      return { ...sample, code: sample.code.replace("(", row % 2 ? "_bad( /* FLAW */" : "_good(") };
    });
    const findings = await audit(rows);
    expect(shortcutsIn(findings)).toEqual([]);
    expect(findings).not.toHaveProperty("wrong-labels");
  });

  test("nor do labels that are random by commit, though a commit's functions share their words", async () => {
    const commits = randomlyLabelled(40);
    const rows = randomlyLabelled(800).map(({ code }, row) => {
      const commit = row % commits.length;
      return { code: code.replace("{", `{ module${commit}x();`), label: commits[commit].label, commit: `c${commit}` };
    });
    expect(shortcutsIn(await audit(rows))).toEqual([]);
  });
});

test("flipped labels head the ranking", async () => {
  const samples = generateSamples({ size: 1000, seed: 3 });
  const flipped = new Set(draw(createRandom(3), samples.keys(), 100));
  for (const row of flipped) samples[row].label = 1 - samples[row].label;
  const corpus = await load(samples);
  const result = auditCorpus(corpus);
  expect(result.doubtfulLabels).toEqual(rankLabels(corpus).ranking.slice(0, 100));
  expect(result.doubtfulLabels.filter(({ row }) => flipped.has(row)).length).toBeGreaterThanOrEqual(80);
  expect(byCheck(result)["wrong-labels"].examples[0].id).toBe(result.doubtfulLabels[0].id);
});

test("class balance and CWE coverage describe the vulnerable samples", async () => {
  const cwes = [["CWE-787"], ["CWE-787", "CWE-20"], [], undefined];
  const rows = range(10).map((i) => ({ code: `int f(void) { return ${i}; }`, label: Number(i < 4), cwe: cwes[i % 4] }));
  const findings = await audit(rows);
  expect(findings["class-balance"].measures.alwaysVulnerableF1).toBeCloseTo(8 / 14);
  expect(findings["cwe-coverage"].measures).toEqual({ share: 0.5, kinds: 2, rareKinds: 2, commonestShare: 1 });
});

test.each([1, 300])("%i equal samples of one class give plain JSON", async (size) => {
  const result = auditCorpus(await load(range(size).map(() => ({ code: total("constructor"), label: 1 }))));
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  expect(result.quality.uniqueness).toBeCloseTo(1 / size);
});
