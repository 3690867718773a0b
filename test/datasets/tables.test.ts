import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type DatasetFile, headOf } from "../../src/datasets/files/file.ts";
import { readRows, rowsOf } from "../../src/datasets/tables/rows.ts";
import { scratch } from "../scratch.ts";
import { collect, readFile, readPaths } from "./reading.ts";

/** The rows of a file that arrives in chunks of `size` bytes. */
function rows(name: string, content: string, size = 2 ** 20) {
  const bytes = Buffer.from(content);
  const count = Math.ceil(bytes.length / size);
  const chunks = () => Array.from({ length: count }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
  const file: DatasetFile = { name, path: name, head: headOf(bytes), chunks };
  return collect(rowsOf(file));
}

async function outline(name: string, content: string) {
  return (await rows(name, content)).map((row) => row.cells?.id ?? `bad: ${row.where}`);
}

const awkwardText = fc.string({ unit: fc.constantFrom(...'ab ,;"\\\n\t{}[]:é漢😀'), maxLength: 30 });
const records = fc.array(
  fc.record({ func: awkwardText, target: fc.constantFrom("0", "1") }, { noNullPrototype: true }),
  { minLength: 2 },
);

describe("CSV", () => {
  const clean = 'id,func,target\n1,"void hi() {\n  puts(""a,b;c"");\n}",1\n2,void z() {},0\n';
  const expected = [
    { id: "1", code: 'void hi() {\n  puts("a,b;c");\n}', label: 1 },
    { id: "2", code: "void z() {}", label: 0 },
  ];
  const delimited = (delimiter: string) => clean.replace(/,(?!b)/g, delimiter);

  test.each([
    ["nothing unusual", clean],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["a byte-order mark", `\ufeff${clean}`],
    ["semicolons", delimited(";")],
    ["tabs", delimited("\t")],
    ["a title", `Functions, as exported in May\n\n${clean}`],
    ["a padded title", `Functions;;\n;;\n${delimited(";")}`],
    ["a title with quotes", `"Ring" functions, final\n${clean}`],
    ["a title like a header", `Id, code, label\nSome notes\n${clean}`],
    ["a sep= line", `sep=;\n${delimited(";")}`],
    ["empty rows", `${clean.replace("\n2", "\n\n,,\n2")}\n\n`],
    ["another letter case", clean.replace("id,func,target", "ID, Func ,TARGET")],
    ["a repeated header", clean.replace("\n2", "\n\ufeffid,func,target\n2")],
    ["an empty last column", clean.replace(/(target|1|0)\n/g, "$1,\n")],
    ["no final line break", clean.trimEnd()],
  ])("reads a file with %s", async (_, content) => {
    expect(await readFile("data.csv", content)).toMatchObject({ samples: expected, drops: [] });
  });

  test("Latin-1 bytes in a comment shift nothing", async () => {
    const { samples } = await readFile("data.csv", Buffer.from('func,target\n"/* é */ f();é",1\ng();,0\n', "latin1"));
    expect(samples.map(({ code }) => code)).toEqual(["/* \ufffd */ f();\ufffd", "g();"]);
  });

  test.each([
    ["too few fields", "2,g();\n"],
    ["too many fields", "2,g(a, b);,1\n"],
    ["an unclosed quote", '2,"g() {\n  h(a, b, c);\n},1\n'],
    ["quotes that are not doubled", '2,"g() {\n  puts("x");\n}",1\n'],
    ["a quote that ends its field early", '2,"g() {\n  split(",");\n  h(a, b, c);\n}",1\n'],
  ])("reports a row with %s by line and reads on", async (_, bad) => {
    const content = `id,func,target\n1,"f() {\n}",0\n${bad}3,"k() {\n}",1\n4,m();,0\n`;
    expect(await outline("t.csv", content)).toEqual(["1", "bad: t.csv, line 4", "3", "4"]);
  });

  test("reports each of several broken rows", async () => {
    const content = `id,func,target\n${'1,"f("x");",1\n'.repeat(2)}3,g();,0\n`;
    expect(await outline("t.csv", content)).toEqual(["bad: t.csv, line 2", "bad: t.csv, line 3", "3"]);
  });

  test("gives the same rows wherever a chunk ends", async () => {
    await fc.assert(
      fc.asyncProperty(records, fc.integer({ min: 500, max: 9000 }), async (some, size) => {
        const all = Array.from({ length: 60 }, () => [...some, { func: "x".repeat(1500), target: "0" }]).flat();
        const body = all.map(({ func, target }) => `"${func.replaceAll('"', '""')}",${target}\n`).join("");
        const read = await rows("t.csv", `func,target\n${body}`.replaceAll("\n", "\r\n"), size);
        expect(read.map((row) => row.cells)).toEqual(all);
      }),
      { numRuns: 25 },
    );
  });

  test.each([
    ["7\t1\t0.9\n8\t0\t0.2\n", { id: "7", label: "1", probability: "0.9" }],
    ["a.c\t1\nb.c\t0\n", { id: "a.c", label: "1" }],
    ["idx,score\n7,0.9\n8,0.2\n", { idx: "7", score: "0.9" }],
  ])("names the columns of predictions that have no header: %j", async (content, first) => {
    const path = join(scratch({ "out.txt": content }), "out.txt");
    const read = await collect(readRows(path, { headerless: ["id", "label", "probability"] }));
    expect(read).toHaveLength(2);
    expect(read[0].cells).toEqual(first);
  });
});

describe("JSON", () => {
  test("gives the same rows in every layout, wherever a chunk ends", async () => {
    await fc.assert(
      fc.asyncProperty(records, fc.integer({ min: 1, max: 20 }), async (all, size) => {
        const lines = all.map((record) => JSON.stringify(record)).join("\r\n");
        const objects = all.map((record) => JSON.stringify(record, null, 1)).join("\n");
        const texts = [
          lines,
          objects,
          JSON.stringify(all),
          JSON.stringify(all, null, 2),
          JSON.stringify({ data: all }),
        ];
        for (const text of texts) expect((await rows("t", `\ufeff${text}`, size)).map((row) => row.cells)).toEqual(all);
      }),
      { numRuns: 40 },
    );
  });

  test("keeps long integers exact, and leaves those in strings alone", async () => {
    const content =
      '{"func":"f(\\" 123456789012345678901 \\");","hash":170000000000000000000000000000000000003,"n":1e30}';
    expect((await rows("t", content))[0].cells).toEqual({
      func: 'f(" 123456789012345678901 ");',
      hash: "170000000000000000000000000000000000003",
      n: 1e30,
    });
  });

  test("takes Python's NaN and trailing commas", async () => {
    expect((await rows("t", '[{"func":"NaN,}","cwe":NaN,},]'))[0].cells).toEqual({ func: "NaN,}", cwe: null });
  });

  test.each([
    ["a bare word", '{"id":2,"func":oops}'],
    ["a lost closing quote", '{"id":2,"func":"g(){}}'],
    ["a stray quote", '{"id":2,"func":"g("x", {1}, {2});","target":1}'],
    ["a lost brace", '{"id":2,"func":"g(){}"'],
    ["a number for a row", "17"],
    ["deep nesting", `{"id":2,"x":${"[".repeat(1e5)}${"]".repeat(1e5)}}`],
  ])("reports a row with %s and reads on", async (_, bad) => {
    const lines = ['{"id":1,"func":"f(){}"}', bad, '{"id":3,"func":"k(){}"}', '{"id":4,"func":"m(){}"}'];
    expect(await outline("t.json", lines.join("\n"))).toEqual([1, "bad: t.json, line 2", 3, 4]);
    expect(await outline("t.json", `[${lines.join(", ")}]`)).toEqual([1, "bad: t.json, row 2", 3, 4]);
    expect(await outline("t.json", `[\n${lines.join(",\n")}\n]`)).toEqual([1, "bad: t.json, row 2", 3, 4]);
  });

  test("reports the cut-off end of an array", async () => {
    expect(await outline("t.json", '[{"id":1},{"id":2,"func":"g(')).toEqual([1, "bad: t.json, row 2"]);
  });

  test("takes splits and classes from the keys of a wrapper", async () => {
    const [f, g] = [{ code: "f();" }, { code: "g();" }];
    const bySplit = await readFile(
      "a.json",
      JSON.stringify({ train: [{ ...f, label: 1 }], test: [{ ...g, label: 0 }] }),
    );
    expect(bySplit.samples).toMatchObject([{ split: "train" }, { split: "test" }]);
    const byClass = await readFile("a.json", JSON.stringify({ vulnerable: [f], safe: [g] }));
    expect(byClass.samples).toMatchObject([{ label: 1 }, { label: 0 }]);
  });
});

describe("files made by pandas and pyarrow", () => {
  const fixture = (name: string) => readPaths([join(import.meta.dirname, "fixtures/tables", name)]);
  const orients = ["records", "columns", "index", "split", "table", "lines", "indented"].map((name) => `${name}.json`);

  test.each([...orients, "pandas.csv", "snappy.parquet", "zstd.parquet", "gzip.parquet"])("%s", async (name) => {
    expect((await fixture(name)).samples).toEqual([
      {
        id: "9007199254740993",
        code: 'int a(void) {\n  return put("é, \\"");\n}',
        label: 0,
        project: "ring",
        date: "2021-03-04",
      },
      { id: "9007199254740995", code: "void b(char *p) { p[9] = 0; }", label: 1, cwe: ["CWE-787"], date: "2021-12-31" },
      { id: "7", code: "void c() {}", label: 0, project: "ring", date: "2022-01-02" },
    ]);
  });

  test("128-bit decimals, dictionaries and dates", async () => {
    expect((await fixture("decimal.parquet")).samples).toEqual([
      { id: String(10n ** 37n + 1n), code: "void a() {}", label: 0, date: "2020-02-03" },
      { id: "-5", code: "void b() {}", label: 1 },
    ]);
  });
});
