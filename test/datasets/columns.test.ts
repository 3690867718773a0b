import { describe, expect, test } from "vitest";
import { labelOf } from "../../src/datasets/readers/conventions.ts";
import { isoDate } from "../../src/datasets/readers/dates.ts";
import { jsonLines, readFile, readFolder } from "./reading.ts";

const [flawed, fixed] = ["int at(int i) { return v[i]; }", "int at(int i) { return v[i % 4]; }"];
const read = (...rows: unknown[]) => readFile("data.json", jsonLines(...rows));

describe("labels", () => {
  test.each([1, true, "1", "1.0", "1.00e+00", "TRUE", "Vulnerable", "vul", "yes", "bad"])(
    "%j is vulnerable",
    (value) => {
      expect(labelOf(value)).toBe(1);
    },
  );
  test.each([0, false, "0", "False", "not vulnerable", "No-Vul", "non_vulnerable", "benign"])("%j is safe", (value) => {
    expect(labelOf(value)).toBe(0);
  });
  test.each([-1, "-1", 2, 0.5, "", null, "CWE-787", "maybe", [1]])("%j is no label", (value) => {
    expect(labelOf(value)).toBeUndefined();
  });

  test("a CWE is not a label, and −1 is reported", async () => {
    const { samples, drops } = await read(
      { func: "void p(){}", target: 0, cwe: ["CWE-125"] },
      { func: "void q(){}", target: 1, cwe: [] },
      { func: "void r(){}", target: -1 },
      { func: "void s(){}", target: { toString: 1 } },
    );
    expect(samples).toEqual([
      { id: "data:1", code: "void p(){}", label: 0, cwe: ["CWE-125"] },
      { id: "data:2", code: "void q(){}", label: 1 },
    ]);
    expect(drops).toMatchObject([
      { reason: "unlabelled", where: "data.json, line 3", detail: '"-1" is not a label' },
      { reason: "unlabelled", where: "data.json, line 4" },
    ]);
  });

  test("ReVeal's come from its file names", async () => {
    const { samples } = await readFolder({
      "vulnerables.json": `[{"code": "${flawed}", "hash": -9223372036854775801, "project": "debian"}]`,
      "non-vulnerables.json": JSON.stringify([{ code: fixed }]),
    });
    expect(samples).toEqual([
      { id: "non-vulnerables:1", code: fixed, label: 0 },
      { id: "-9223372036854775801", code: flawed, label: 1, project: "debian" },
    ]);
  });
});

describe("published shapes", () => {
  test("DiverseVul: 128-bit ids stay distinct, and empty code is passed on to be counted", async () => {
    const row = (code: string, last: number) => `{"func":"${code}","target":0,"hash":3${"0".repeat(37)}${last}}\n`;
    const { samples } = await readFile("diversevul.json", row("", 4) + row("int y(){}", 5));
    expect(samples).toMatchObject([
      { id: `3${"0".repeat(37)}4`, code: "" },
      { id: `3${"0".repeat(37)}5`, code: "int y(){}" },
    ]);
  });

  test("Big-Vul: a vulnerable row is a pair, a safe row one sample, and a lost pair counts twice", async () => {
    const { pairs, samples, drops } = await readFile(
      "msr.csv",
      `,CVE ID,CWE ID,Publish Date,func_after,func_before,lang,vul
0,CVE-2020-1234,CWE-125,2020-05-06,${fixed},${flawed},C,1
1,,,,${fixed},${fixed},CPP,0
2,,,,${fixed},${flawed},C#,1\n`,
    );
    const provenance = { cve: "CVE-2020-1234", cwe: ["CWE-125"], date: "2020-05-06" };
    expect(pairs).toEqual([{ kind: "pair", id: "msr:1", before: flawed, after: fixed, provenance }]);
    expect(samples).toEqual([{ id: "msr:2", code: fixed, label: 0 }]);
    expect(drops.map(({ reason }) => reason)).toEqual(["other-language", "other-language"]);
  });

  test.each([1, 500])("MegaVul: func is the fixed text, also after %i safe rows", async (count) => {
    const safe = Array.from({ length: count }, () => ({ is_vul: false, func: "void ok(){}" }));
    const rows = [...safe, { is_vul: true, func_before: flawed, func: fixed }];
    const { pairs, samples } = await readFile("megavul.json", JSON.stringify(rows));
    expect(pairs).toMatchObject([{ before: flawed, after: fixed }]);
    expect(samples).toMatchObject(safe.map(() => ({ code: "void ok(){}", label: 0 })));
  });

  test.each(["primevul_test_paired.jsonl", "renamed_test.jsonl"])("PrimeVul: rows pair up in %s", async (name) => {
    const common = { project: "p", commit_id: "c9", func_hash: 1 };
    const rows = jsonLines(
      { idx: 4, func: flawed, target: 1, ...common },
      { idx: 90, func: fixed, target: 0, ...common },
    );
    expect((await readFile(name, rows)).pairs).toMatchObject([
      { ids: { before: "4", after: "90" }, before: flawed, after: fixed, provenance: { commit: "c9", split: "test" } },
    ]);
  });

  test("LineVul: flaw lines are matched as text", async () => {
    const code = "void f() {\n  a = b[i];\n  if (a) {\n    use( a );\n  }\n}";
    const row = { func_before: code, func_after: fixed, processed_func: code, target: 1, vul: 1 };
    const { samples } = await read({ ...row, flaw_line: "a = b[i];/~/ use(a);/~/}", flaw_line_index: "0,2,3" });
    expect(samples).toEqual([{ id: "data:1", code, label: 1, flawLines: [2, 4] }]);
  });

  test("pairs under plain names, where a status is no label", async () => {
    const { pairs } = await read({ vulnerable: flawed, patched: fixed, status: "fixed" });
    expect(pairs).toMatchObject([{ before: flawed, after: fixed }]);
  });
});

describe("choice of columns", () => {
  test("goes by content where names mislead, and is stated", async () => {
    const { notes } = await read({ code: "E17", Function: flawed, label: "CWE-125", "Is Vulnerable": "yes" });
    expect(notes).toEqual(['Columns: code = "Function", label = "Is Vulnerable".']);
  });

  test.each([
    [{ func: flawed, code: fixed, label: 1 }, /several possible code columns: "code", "func".*--code-column/],
    [{ func: flawed, label: 1, target: 0 }, /several possible label columns: "label", "target".*--label-column/],
    [{ code: fixed, label: 0, func_before: flawed, func_after: fixed }, /--code-column or --before-column/],
    [{ listing: flawed, label: 1 }, /no column of code among "listing", "label".*--code-column/],
    [{ func: flawed, verdict: 1 }, /no column of labels among "func", "verdict".*--label-column/],
  ])("asks when it cannot tell: %j", async (row, message) => {
    await expect(read(row)).rejects.toThrow(message);
  });

  test("follows the options, in any letter case, and refuses a misspelt one", async () => {
    const content = `Title\nKey;Listing;Verdict\nk1;"${flawed}";1\n`;
    const { samples } = await readFile("data.txt", content, { code: "listing", label: "verdict", id: "key" });
    expect(samples).toEqual([{ id: "k1", code: flawed, label: 1 }]);
    await expect(readFile("data.csv", content, { code: "listng", label: "verdict" })).rejects.toThrow(
      /no column "listng" for --code-column. Choose from "Key", "Listing", "Verdict"/,
    );
  });
});

describe("dates", () => {
  test.each([
    ["2021/3/4", "2021-03-04"],
    ["20210304", "2021-03-04"],
    ["25.12.2021", "2021-12-25"],
    ["12/25/21 1:05 PM", "2021-12-25T13:05:00"],
    ["4-Mar-21", "2021-03-04"],
    ["March 4th, 2021", "2021-03-04"],
    ["Thu Mar 4 10:20:30 2021 +0100", "2021-03-04T10:20:30+01:00"],
    ["2021-03-04 10:20:30+02", "2021-03-04T10:20:30+02:00"],
    ["44259", "2021-03-04"],
    ["1614853230", "2021-03-04T10:20:30Z"],
    ["2021", "2021"],
    ["2021-02-30", undefined],
    ["03/04/2021", undefined],
  ])("%s is %s", (text, iso) => {
    expect(isoDate(text)).toBe(iso);
  });

  const withDates = (...dates: string[]) => read(...dates.map((date) => ({ func: flawed, target: 1, date })));

  test("a later row settles the order of day and month", async () => {
    expect((await withDates("01/02/2024", "30/01/2024")).samples[0].date).toBe("2024-02-01");
    expect((await withDates("01/02/2024", "01/30/2024")).samples[0].date).toBe("2024-01-02");
  });

  test("an order that nothing settles is not guessed", async () => {
    const { samples, notes } = await withDates("01/02/2024");
    expect(samples[0].date).toBeUndefined();
    expect(notes.at(-1)).toMatch(/1 ambiguous .*"01\/02\/2024" at data.json, line 1.*YYYY-MM-DD/);
  });
});
