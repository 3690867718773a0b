import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lex } from "../../src/code/lexer.ts";
import { changesOf } from "../../src/datasets/labels/changes.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { sliceTokens } from "../../src/datasets/slices.ts";
import { generateSamples } from "../../src/datasets/synthetic/generate.ts";

const text = (...lines) => lines.join("\n");
const pair = (before, after) => ({ kind: "pair", id: "p", before, after, provenance: {} });
const samplesOf = (corpus) => corpus.entries.map((entry) => entry.sample);

async function flawOf(item, analyses = []) {
  const { flawLines, flawLinesInferred } = (await corpusOf("toy", [item], { analyses })).entries[0].sample;
  return { flawLines, flawLinesInferred };
}

/** Each slice's label, by its words. */
function sliceLabels({ words }, { slices }) {
  const textOf = (slice) => Array.from(sliceTokens(slices, slice), (id) => words[id]).join(" ");
  return slices.slices.map((slice) => [textOf(slice), slice.label]);
}

const labelsWith = (slices, word) => [...new Set(slices.filter(([words]) => words.includes(word)).map((s) => s[1]))];

describe("a pair's flaw lines", () => {
  test.each([
    [
      "re-indented lines",
      "int f(int k){\n     note(k);\n  return m[k];\n}",
      "int f(int k){\n\tnote(k);\n\treturn m[k%9];\n}",
      [3],
    ],
    ["a removed line", "void f(char *p){\nfree(p);\nuse(p);\n}", "void f(char *p){\nuse(p);\n}", [2]],
    ["rewrapped arguments", "void f(){\ng(a,\nb);\nh(1);\n}", "void f(){\ng(a, b); h(2);\n}", [4]],
    ["one line of a long call", "void f(){\ng(a,\nb,\nc);\n}", "void f(){\ng(a, b - 1, c);\n}", [3]],
    ["a longer condition", "void f(){\nif (a &&\nb)\ng();\n}", "void f(){\nif (a &&\nb && c)\ng();\n}", [3]],
    ["changed comments", "void f(){\n/* x */ g();\nh(1); // y\n}", "void f(){\ng(); // z\nh(2);\n}", [3]],
    ["give-away names", "void CVE_2001_1_VULN_f(){\ng(1);\n}", "void CVE_2001_1_PATCHED_f(){\ng(2);\n}", [2]],
    [
      "a give-away name that the fix adds",
      "void f(){\ng(1);\ngoto bad;\nbad:\nh();\n}",
      "void f(){\nif (g(1)) goto bad_lock;\ngoto bad;\nbad:\nh();\n}",
      [2],
    ],
    [
      "one give-away name in place of another",
      "void f(int *badBuffer, int *goodBuffer){\ng(badBuffer);\n}",
      "void f(int *badBuffer, int *goodBuffer){\ng(goodBuffer);\n}",
      [2],
    ],
    ["a label's statement", "void f(){\nout:\ng(1);\n}", "void f(){\nout:\ng(2);\n}", [3]],
    ["space inside a string", 'void f(){\ng("a b");\n}', 'void f(){\ng("ab");\n}', [2]],
    ["CRLF against LF", "void f(){\r\ng();\r\nh(1);\r\n}", "void f(){\ng();\nh(2);\n}", [3]],
  ])("with %s", async (_, before, after, flawLines) => {
    expect(await flawOf(pair(before, after))).toEqual({ flawLines });
  });

  test("are none if only layout differs, and both samples stay", async () => {
    const corpus = await corpusOf("toy", [pair("int f() { return 1; }", "int f()\n{\n  return 1; // one\n}")]);
    expect(samplesOf(corpus).map(({ code: _, ...rest }) => rest)).toEqual([
      { id: "p:before", label: 1, pair: "p" },
      { id: "p:after", label: 0, pair: "p" },
    ]);
  });

  test("ignore any change of layout", () => {
    const samples = generateSamples({ size: 20, complexity: 1 });
    const gaps = fc.array(fc.constantFrom(" ", "\n", "\t\n ", " /* c */ "), { minLength: 1 });
    fc.assert(
      fc.property(fc.constantFrom(...samples), gaps, ({ code }, spaces) => {
        const other = lex(code).map((token, i) => token.text + spaces[i % spaces.length]);
        expect(changesOf(lex(code), lex(other.join("")))).toMatchObject({ removed: [], added: [] });
      }),
    );
  });

  test("are found in a rewrite too large to align", () => {
    const body = (name) => Array.from({ length: 700 }, (_, i) => `${name}(${i});`).join("\n");
    const { removed } = changesOf(lex(`keep();\n${body("f")}`), lex(`keep();\n${body("g")}`));
    expect([removed.length, removed[0]]).toEqual([700, 2]);
  });

  test("are inferred when the fix only adds a guard, whatever is analysed", async () => {
    const before = text("int peek(int k) {", "  trace();", "  return slots[k];", "}");
    const after = text("int peek(int k) {", "  if (k >= 4)", "    return -1;", "  trace();", "  return slots[k];", "}");
    for (const analyses of [[], ["features", "slices"]]) {
      expect(await flawOf(pair(before, after), analyses)).toEqual({ flawLines: [3], flawLinesInferred: true });
    }
  });

  test("are unknown when the fix deletes the function", async () => {
    const corpus = await corpusOf("toy", [pair("void f() { g(); }", " ")]);
    expect(corpus.counts).toEqual({ read: 2, kept: 1, vulnerable: 1, dropped: { empty: 1 } });
    expect(corpus.entries[0].sample.flawLines).toBeUndefined();
  });
});

describe("marker comments", () => {
  const marked = (...lines) => ({ id: "m", code: text("int peek(int k) {", ...lines, "}"), label: 1 });

  test("mark a deleted line", async () => {
    const sample = marked("//flaw_line_below:", "  return slots[k];", "//fix_flaw_line_below:", "//  return 0;");
    expect(await flawOf(sample)).toEqual({ flawLines: [3] });
  });

  test("of an added guard give inferred lines, and never reach a detector", async () => {
    const sample = marked("//fix_flaw_line_below:", "//  if (k < 0) return -1;", "  return slots[k];");
    const { entries, words } = await corpusOf("toy", [sample]);
    expect(entries[0].sample).toEqual({ ...sample, flawLines: [4], flawLinesInferred: true });
    expect(Array.from(entries[0].tokens, (id) => words[id]).join(" ")).toBe(
      "int peek ( int k ) { return slots [ k ] ; }",
    );
  });
});

test("masking makes duplicates of copies under other names, but keeps constants apart", async () => {
  const codes = [
    "void fill_03_bad(int*v){ /* FLAW */ set(v,64); }",
    "static void fill_03_goodG2B(int*v){ /* FIX */ set(v,6); }",
    "void other(int *w)\n{\n  assign(w, 6);\n}",
  ];
  const { entries, words } = await corpusOf(
    "toy",
    codes.map((code, i) => ({ id: `${i}`, code, label: i ? 0 : 1 })),
  );
  expect(words.filter((word) => /bad|good|FLAW|FIX|static/.test(word))).toEqual([]);
  expect(entries[0].fingerprint).not.toBe(entries[1].fingerprint);
  expect(entries[2].fingerprint).toBe(entries[1].fingerprint);
});

describe("a test case", () => {
  const files = [
    {
      path: "t/case_a.c",
      text: text(
        "void case_bad(void) {",
        "  int n = 40;",
        "  case_badSink(n);",
        "}",
        "static void goodG2B(void) {",
        "  char small[8];",
        "  memset(small, 0, 8);",
        "}",
        "int main(void) { case_bad(); goodG2B(); return 0; }",
      ),
    },
    {
      path: "t/case_b.c",
      text: text(
        "/* The sink. */",
        "",
        "void case_badSink(int n) {",
        "  char spare[2];",
        "  char buf[8];",
        "  spare[0] = 0;",
        "  memset(buf, 0, n);",
        "}",
      ),
    },
  ];
  const load = (flaws, caseFiles = files) =>
    corpusOf("toy", [{ kind: "program", id: "7", files: caseFiles, flaws, provenance: {} }], {
      analyses: ["features", "slices"],
    });
  const labels = (corpus) => samplesOf(corpus).map(({ id, label }) => `${id.replace(/^.*?:/, "")} ${label}`);

  test("with a manifest is labelled by flaw lines, which count within the function", async () => {
    const corpus = await load({ "t/case_b.c": [7] });
    expect(labels(corpus)).toEqual(["goodG2B 0", "main 0", "case_badSink 1"]);
    expect(corpus.drops).toEqual([{ reason: "flaw-elsewhere", where: "t/case_a.c, line 1", detail: "case_bad" }]);
    const sink = corpus.entries[2];
    expect(sink.sample).toMatchObject({ id: "7/case_b.c:case_badSink", flawLines: [5], group: "7" });
    expect(sink.sample.code.split("\n")[4]).toContain("memset(buf");
    expect(sink.features.countInput).toBe(2);
  });

  test("has slices that cross files and are vulnerable only by a flaw line of the right file", async () => {
    const corpus = await load({ "t/case_b.c": [7] });
    const [good, , sink] = corpus.entries.map((entry) => sliceLabels(corpus, entry));
    expect(labelsWith(good, "memset")).toEqual([0]);
    expect(labelsWith(sink, "int n = 40")).toEqual([1]);
    expect(labelsWith(sink, "spare")).toEqual([0]);
  });

  test("without one is labelled by names, and its vulnerable slices are not labelled", async () => {
    for (const flaws of [undefined, {}]) {
      const corpus = await load(flaws);
      expect(labels(corpus)).toEqual(["case_bad 1", "goodG2B 0", "case_badSink 1"]);
      expect(corpus.counts.dropped).toEqual({ unlabelled: 1 });
      expect(labelsWith(sliceLabels(corpus, corpus.entries[2]), "")).toEqual([null]);
    }
  });

  test("whose flaw lies in no function calls only its good functions safe", async () => {
    const corpus = await load({ "t/case_b.c": [1] });
    expect(labels(corpus)).toEqual(["goodG2B 0"]);
    expect(corpus.counts.dropped).toEqual({ "flaw-elsewhere": 2, unlabelled: 1 });
  });

  test("labels a method by its own name, then its class's, then its file's", async () => {
    const code = text(
      "void Case_81_goodB2G::action() {}",
      "class BadBox { void open() {} void goodSink() {} };",
      "void Plain::run() {}",
      "void badge() {}",
      "void helperGood() {}",
    );
    const corpus = await load(undefined, [{ path: "good/case_bad.cpp", text: code }]);
    expect(labels(corpus)).toEqual([
      "Case_81_goodB2G::action 0",
      "BadBox::open 1",
      "BadBox::goodSink 0",
      "Plain::run 1",
      "helperGood 0",
    ]);
  });
});

describe("slices of a lone function", () => {
  const code = text(
    "void f(int n) {",
    "  char a[4];",
    "  char b[4];",
    "#ifdef WIDE",
    "  a[n] = 0;",
    "#else",
    "  b[n] = 1;",
    "#endif",
    "}",
  );
  const load = (fields) => corpusOf("toy", [{ id: "f", code, ...fields }], { analyses: ["slices"] });

  test.each([
    ["a flaw line", { label: 1, flawLines: [5] }, [1, 0]],
    ["no known flaw line", { label: 1 }, [null, null]],
    ["a flaw line that holds no statement", { label: 1, flawLines: [9] }, [null, null]],
    ["no flaw", { label: 0 }, [0, 0]],
  ])("with %s", async (_, fields, expected) => {
    const { slices } = (await load(fields)).entries[0];
    expect(slices.slices.map((slice) => slice.label)).toEqual(expected);
  });

  test("with a flaw in an unchosen arm are unlabelled, and the line is reported", async () => {
    const { entries, notes } = await load({ label: 1, flawLines: [7] });
    expect(entries[0].slices.slices.map((slice) => slice.label)).toEqual([null, null]);
    expect(entries[0].unseenFlawLines).toEqual([7]);
    expect(notes.join()).toMatch(/unchosen #if arms.*1 sample: f/);
  });
});
