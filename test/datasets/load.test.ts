import { describe, expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { edgeKinds } from "../../src/code/analysis.ts";
import { decodeCorpus, encodeCorpus } from "../../src/datasets/corpus-codec.ts";
import { corpusOf, loadCorpus } from "../../src/datasets/load.ts";
import { sliceTokens } from "../../src/datasets/slices.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";
import { scratch } from "../scratch.ts";

const analyses = ["features", "tree", "graph", "slices"];
const sample = (code, fields = {}) => ({ id: "s", code, label: 0, ...fields });
const spell = ({ words }, ids) => Array.from(ids, (id) => words[id]).join(" ");

describe("counts", () => {
  test("every row is kept or dropped with a reason, duplicates stay, and ids are made unique", async () => {
    const rows = [
      { id: "a", code: "int f() { return 1; }", label: 1 },
      { id: "a", code: "int f() { return 1; }", label: 0 },
      { id: "a#2", code: "int g();", label: 0 },
      { id: "note", code: "/* nothing */", label: 0 },
      { id: "c", code: "int h() {}", label: -1 },
    ];
    const folder = scratch({ "rows.jsonl": rows.map((row) => JSON.stringify(row)).join("\n") });
    const corpus = await loadCorpus({ name: "rows", paths: [folder] });
    expect(corpus.counts).toEqual({ read: 5, kept: 3, vulnerable: 1, dropped: { unlabelled: 1, empty: 1 } });
    expect(corpus.entries.map((entry) => entry.sample.id)).toEqual(["a", "a#2", "a#2#2"]);
    expect(corpus.entries.map((entry) => entry.parse)).toEqual([undefined, undefined, undefined]);
  });

  test("two pairs of one id stay two pairs, and the caller's samples are not changed", async () => {
    const pair = { kind: "pair", id: "p", before: "int f(){return 1;}", after: "int f(){return 2;}", provenance: {} };
    const lone = Object.freeze(sample("int g();"));
    const { entries } = await corpusOf("toy", [pair, pair, lone, lone]);
    expect(entries.map(({ sample }) => sample.pair ?? sample.id)).toEqual(["p", "p", "p#2", "p#2", "s", "s#2"]);
  });

  test("a dataset with nothing to keep says what was dropped", async () => {
    await expect(corpusOf("toy", [])).rejects.toThrow(/^toy is empty/);
    const drop = { kind: "drop", reason: "unlabelled", where: "t.csv, row 2" };
    await expect(corpusOf("toy", [drop, sample("")])).rejects.toThrow(/^toy .*1 unlabelled, 1 empty.*t\.csv, row 2.*$/);
  });

  test("a sample past a limit is kept, with its tokens, and named", async () => {
    const deep = sample(`int f() { return ${"(".repeat(20_000)}1${")".repeat(20_000)}; }`, { id: "deep" });
    const { entries, notes } = await corpusOf("toy", [deep], { analyses });
    expect(entries[0]).toMatchObject({ parse: "failed", refused: expect.any(String) });
    expect(entries[0].tokens).toHaveLength(40_009);
    expect(notes.join()).toContain("deep");
  });

  test("the fingerprint follows the samples, not the analyses or the order of fields", async () => {
    const fingerprint = async (item, options) => (await corpusOf("toy", [item], options)).fingerprint;
    const plain = await fingerprint(sample("int f() {}", { commit: "c", project: "p" }));
    expect(await fingerprint(sample("int f() {}", { project: "p", commit: "c" }), { analyses })).toBe(plain);
    for (const change of [{ label: 1 }, { id: "t" }, { commit: "d" }, { code: "int f() { }" }]) {
      expect(await fingerprint(sample("int f() {}", { commit: "c", project: "p", ...change }))).not.toBe(plain);
    }
  });
});

describe("a limit", () => {
  const samples = range(400).map((i) => sample(`int f${i};`, { id: `${i}`, label: i % 2, commit: `c${i >> 2}` }));
  const idsOf = async (data, options) => (await corpusOf("toy", data, options)).entries.map((e) => +e.sample.id);

  test("takes whole groups by the seed, and counts the rest", async () => {
    const { counts } = await corpusOf("toy", samples, { limit: 42 });
    expect(counts).toEqual({ read: 400, kept: 40, vulnerable: 20, dropped: { "not-sampled": 360 } });
    const ids = await idsOf(samples, { limit: 42 });
    expect(new Set(ids.map((id) => id >> 2)).size).toBe(10);
    expect(await idsOf(samples, { limit: 42 })).toEqual(ids);
    expect(await idsOf(samples, { limit: 42, seed: 2 })).not.toEqual(ids);
    expect(await idsOf(samples, { limit: 400 })).toEqual(range(400));
  });

  test("keeps enough of a rare class to split", async () => {
    const rare = samples.map((one, i) => ({ ...one, label: i % 100 === 0 ? 1 : 0 }));
    expect((await corpusOf("toy", rare, { limit: 20 })).counts.vulnerable).toBe(3);
  });
});

describe("entries", () => {
  test("hold a tree with operators and no storage class", async () => {
    const corpus = await corpusOf("toy", [sample("static int bad(int n) { return n <= 2; }")], { analyses });
    const { words, parents } = corpus.entries[0].tree;
    const childrenOf = (word) => words.filter((_, i) => corpus.words[words[parents[i]]] === word);
    expect(spell(corpus, childrenOf("function_definition"))).toBe("int function_declarator compound_statement");
    expect(spell(corpus, childrenOf("binary_expression:<="))).toBe("n 2");
    expect(corpus.words).not.toContain("bad");
  });

  test("point at each slice's anchor", async () => {
    const code = "static void f(char *in) { static char to[9]; int k = 2; strcpy(to + k, in); }";
    const corpus = await corpusOf("toy", [sample(code)], { analyses });
    const { slices } = corpus.entries[0];
    const anchors = slices.slices.map((slice) => corpus.words[sliceTokens(slices, slice)[slice.anchorToken]]);
    expect(anchors.sort()).toEqual(["in", "strcpy", "to"]);
  });

  test("of a slice are not parsed, and point at its anchor", async () => {
    const slice = sample("static void f ( char * d )\nmemcpy ( d , s , 4 ) ;", { slice: { anchor: "d", line: 2 } });
    const [entry] = (await corpusOf("toy", [slice], { analyses })).entries;
    expect([entry.anchorToken, entry.parse]).toEqual([9, undefined]);
  });

  test("of several functions cover them all", async () => {
    const code = "int a(int n) { if (n) return 1; return 0; }\nvoid b(void) { first(); second(); }";
    const corpus = await corpusOf("toy", [sample(code)], { analyses });
    const { features, tree, graph } = corpus.entries[0];
    expect(features).toMatchObject({ cyclomatic: 3, lines: 2 });
    expect([...tree.parents].filter((parent) => parent <= 0)).toEqual([-1, 0, 0]);
    const { words, offsets } = graph.statements;
    const statement = (i) => spell(corpus, words.subarray(offsets[i], offsets[i + 1]));
    const edges = range(graph.edges.length / 3).map((i) => {
      const [from, to] = [0, 1].map((end) => statement(graph.edges[3 * i + end]));
      return `${from} ${edgeKinds[graph.edges[3 * i + 2]]} ${to}`;
    });
    expect(edges).toEqual(expect.arrayContaining(["if ( n ) control return 1 ;", "first ( ) ; flow second ( ) ;"]));
  });
});

test("worker threads give the corpus that one thread gives", async () => {
  const padding = `/* ${"x".repeat(30_000)} */`;
  const items = generateSamples({ size: 60 }).flatMap((one, i) => [
    { ...one, code: i % 20 === 0 ? padding : one.code + padding },
    { kind: "drop", reason: "bad-row", where: `row ${i}` },
  ]);
  const [one, two] = [
    await corpusOf("toy", items, { analyses, threads: 1 }),
    await corpusOf("toy", items, { analyses, threads: 2 }),
  ];
  expect(two).toEqual(one);
});

test("a corpus comes back from its bytes, whole or in parts, at any alignment", async () => {
  const samples = [...generateSamples({ size: 6 }), sample("é ) not code", { label: 1 })];
  const corpus = await corpusOf("toy", samples, { analyses });
  const parts = encodeCorpus(corpus);
  expect(decodeCorpus(parts)).toEqual(corpus);
  const shifted = (bytes) => Buffer.concat([Buffer.alloc(1), bytes]).subarray(1);
  const { entries } = decodeCorpus({ core: shifted(parts.core), tree: shifted(parts.tree) });
  expect(entries).toEqual(corpus.entries.map(({ graph: _graph, slices: _slices, ...rest }) => rest));
});
