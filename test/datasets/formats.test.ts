import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../scratch.ts";
import { readFile, readFolder, readPaths } from "./reading.ts";

const code = "void f(void) {\n  g();\n}\n";
const family = "CWE121_Overflow__char_copy";
const filesOf = (...names: string[]) => Object.fromEntries(names.map((name) => [name, code]));
const labelsOf = (samples: { id: string; label: number }[]) => samples.map(({ id, label }) => `${id} ${label}`);

describe("slice files", () => {
  const rule = "-".repeat(30);

  test("the header and the label are not code", async () => {
    const text = `3 512/${family}_07.c strncpy 88\r\nSIZE, 1 )\r\n\r\nvoid put(char * to)\nstrncpy ( to , s , 9 );\n1\n${rule}\n`;
    expect((await readFile("API function call.txt", text)).samples).toEqual([
      {
        id: "API function call:3",
        code: "SIZE, 1 )\nvoid put(char * to)\nstrncpy ( to , s , 9 );",
        label: 1,
        slice: { kind: "FC", anchor: "strncpy", line: 3 },
        group: family,
        cwe: ["CWE-121"],
        part: "SARD",
      },
    ]);
  });

  test("an anchor may be a whole statement", async () => {
    const { samples } = await readFile("s.txt", `1 CVE-2020-1234/a.c n = m * 2 40\nint m ;\nn = m*2;\n0\n${rule}`);
    expect(samples).toMatchObject([{ slice: { anchor: "n = m * 2", line: 2 }, cve: "CVE-2020-1234", part: "NVD" }]);
  });

  test("repeated gadgets of a missing file are two rows of one group", async () => {
    const gadget = (n: number, kind: string) => `${n} 77/lost.c ${kind} 500\ngets(line);\n1\n${"-".repeat(33)}\n`;
    const { samples } = await readFile("cgd.txt", gadget(1, "cfunc") + gadget(2, "inputfunc"));
    const common = { code: "gets(line);", label: 1, slice: {}, group: "SARD-77", part: "SARD" };
    expect(samples).toEqual([1, 2].map((n) => ({ id: `cgd:${n}`, ...common })));
  });

  test("a broken record costs only itself", async () => {
    const records = [
      "1 7/a.c f 1\nf();\n1\n2 7/a.c g 1\ng();\n0",
      "no header\n1",
      "4 7/a.c h 1\nh();",
      "5 7/a.c k 1\nk();\n0",
    ];
    const { samples, drops } = await readFile("s.txt", records.join(`\n${rule}\n`));
    expect(labelsOf(samples)).toEqual(["s:1 1", "s:2 0", "s:5 0"]);
    expect(drops.map(({ reason, where }) => `${reason} ${where}`)).toEqual([
      "bad-row s.txt, line 8",
      "unlabelled s.txt, line 11",
    ]);
  });
});

test("FUNDED: only the label and code sections count", async () => {
  const text = `-----label-----\n1\n-----code-----\n${code}\n-----children-----\n1,2\n`;
  const { samples, drops } = await readFolder({ "CWE-077/a.c$$$0.txt": text, "CWE-077/b.java$$$0.txt": text });
  expect(samples).toEqual([{ id: "CWE-077/a.c$$$0", code: code.trimEnd(), label: 1, cwe: ["CWE-77"] }]);
  expect(drops).toMatchObject([{ reason: "other-language" }]);
});

test("NVD files pair by CVE and function", async () => {
  const { pairs, samples } = await readFolder({
    "CVE_2019_1000_VULN_load.c": "old",
    "CVE_2019_1000_PATCHED_load.c": "new",
    "CVE-2019-2000_VULN_load.c": "alone",
  });
  expect(pairs).toMatchObject([{ before: "old", after: "new", provenance: { cve: "CVE-2019-1000", part: "NVD" } }]);
  expect(samples).toMatchObject([{ code: "alone", label: 1, cve: "CVE-2019-2000", part: "NVD" }]);
});

describe("test cases", () => {
  const manifest = (...cases: string[]) => `<?xml version="1.0"?>\n<container>${cases.join("\n")}</container>`;
  const listed = (id: number, path: string, flaws = '<flaw line="2" name="CWE-0476: NULL"/>') =>
    `<testcase id="${id}"><file path="${path}">${flaws}</file></testcase>`;

  test("Juliet's files group into cases, and its cases into families", async () => {
    const names = ["01.c", "54a.c", "54b.c", "81.h", "81_bad.cpp", "81_goodG2B.cpp"].map((end) => `t/${family}_${end}`);
    const { programs, drops } = await readFolder(filesOf(...names, "t/main.cpp", "testcasesupport/io.c"));
    expect(programs.map(({ id, files, flaws }) => [id, files.length, flaws])).toEqual([
      [`${family}_01`, 1, undefined],
      [`${family}_54`, 2, undefined],
      [`${family}_81`, 3, undefined],
    ]);
    for (const { provenance } of programs)
      expect(provenance).toEqual({ group: family, cwe: ["CWE-121"], part: "SARD" });
    expect(drops).toEqual([]);
  });

  test("an XML manifest gives flaw lines to the cases that it lists", async () => {
    const juliet = `S/000/001/002/${family}_03.c`;
    const { programs, notes } = await readFolder({
      ...filesOf(
        juliet,
        "S/000/001/002/io.c",
        "S/000/000/005/io.c",
        "S/000/000/006/a.c",
        "S/000/000/007/b.c",
        "S/000/000/008/c.c",
      ),
      "info.xml": manifest(
        listed(1002, juliet.slice(2), '<mixed line="3"/><flaw line="2"/><fix line="1"/>'),
        listed(7, "000/000/007/b.c", ""),
        listed(8, "000/000/008/c.c", '<flaw line="0"/>'),
        listed(9, "000/000/009/a.c"),
      ),
    });
    expect(programs.map(({ id, files, flaws, provenance }) => [id, files.length, flaws, provenance.group])).toEqual([
      ["5", 1, undefined, "SARD-5"],
      ["6", 1, undefined, "SARD-6"],
      ["7", 1, {}, "SARD-7"],
      ["8", 1, undefined, "SARD-8"],
      ["1002", 1, { [juliet]: [2, 3] }, family],
    ]);
    expect(notes).toContain("Found no file for 1 listed test case: 9.");
  });

  test("files are found by name where the manifest's paths and tags are wrong", async () => {
    const { programs, notes } = await readFolder({
      ...filesOf("flat/a.c", "flat/b.c"),
      "manifest.xml": manifest(listed(1, "000\\000\\001\\a.c"), "</testcase>", listed(2, "000/000/002/b.c")),
    });
    expect(programs).toMatchObject([
      { id: "1", flaws: { "flat/a.c": [2] }, provenance: { cwe: ["CWE-476"] } },
      { id: "2", flaws: { "flat/b.c": [2] } },
    ]);
    expect(notes[0]).toMatch(/manifest.xml is malformed/);
  });

  test("a SARIF manifest gives ranges of lines", async () => {
    const physicalLocation = { artifactLocation: { uri: "src/my%20a.c" }, region: { startLine: 2, endLine: 3 } };
    const results = [{ ruleId: "CWE-416", locations: [{ physicalLocation }] }];
    const { programs } = await readFolder({
      "31-v1.0.0/src/my a.c": code,
      "31-v1.0.0/manifest.sarif": JSON.stringify({ runs: [{ properties: { id: 31, state: "bad" }, results }] }),
    });
    expect(programs).toMatchObject([
      { id: "31", flaws: { "31-v1.0.0/src/my a.c": [2, 3] }, provenance: { cwe: ["CWE-416"] } },
    ]);
  });

  test("an analyser's findings are not labels", async () => {
    const physicalLocation = { artifactLocation: { uri: "a_0.c" }, region: { startLine: 2 } };
    const run = { tool: { driver: { name: "checker" } }, results: [{ locations: [{ physicalLocation }] }] };
    const files = { ...filesOf("a_0.c", "b_1.c"), "scan.sarif": JSON.stringify({ runs: [run] }) };
    expect(labelsOf((await readFolder(files)).samples)).toEqual(["a_0.c 0", "b_1.c 1"]);
  });

  test("files of any name that define bad and good functions are cases", async () => {
    const { programs } = await readFolder({ "one.c": "void one_bad() {}\nstatic void goodG2B() {}\n" });
    expect(programs).toMatchObject([{ id: "one.c" }]);
  });

  test("no path or link leads outside the dataset", async () => {
    const folder = scratch({
      "private/secret.c": "secret",
      "sard/a.c": code,
      "list/a.c": code,
      "sard/m.xml": manifest(
        ...["a.c", "../private/secret.c", "link.c", "door/secret.c"].map((path, i) => listed(i, path)),
      ),
      "list/labels.csv": "file,label\na.c,1\n../private/secret.c,1\nlink.c,1\ndoor/secret.c,1\n",
    });
    for (const name of ["sard", "list"]) {
      symlinkSync(join(folder, "private/secret.c"), join(folder, name, "link.c"));
      symlinkSync(join(folder, "private"), join(folder, name, "door"));
      const { samples, programs, drops, notes } = await readPaths([join(folder, name)]);
      expect([
        ...samples.map((sample) => sample.code),
        ...programs.flatMap(({ files }) => files.map(({ text }) => text)),
      ]).toEqual([code]);
      expect(drops[0].detail).toBe('"../private/secret.c" leads outside the dataset');
      expect(notes.at(-1)).toMatch(/Did not follow 2 symbolic links: door, link.c/);
    }
  });
});

describe("labelled source files", () => {
  test("by folder", async () => {
    const { samples, drops } = await readFolder(
      filesOf("train/Vul/a.c", "test/No-Vul/b.cpp", "train/Vul/c.java", "misc/d.c"),
    );
    expect(samples).toEqual([
      { id: "test/No-Vul/b.cpp", code, label: 0, split: "test" },
      { id: "train/Vul/a.c", code, label: 1, split: "train" },
    ]);
    expect(drops.map(({ reason }) => reason)).toEqual(["other-language", "unlabelled"]);
  });

  test("by the end of the name, whatever the enclosing folder is called", async () => {
    const { samples } = await readFolder(filesOf("vuln/10_0.c", "vuln/11_1.c", "vuln/12_-1.c", "vuln/13_non_vul.c"));
    expect(labelsOf(samples)).toEqual(["vuln/10_0.c 0", "vuln/11_1.c 1", "vuln/13_non_vul.c 0"]);
  });

  test("running numbers are not labels", async () => {
    await expect(readFolder(filesOf("part_0.c", "part_1.c", "part_2.c"))).rejects.toThrow(/source code with no labels/);
  });

  test("by a list", async () => {
    const { samples, drops } = await readFolder({
      ...filesOf("src/a.c", "src/b.c", "src/c.c"),
      "labels.csv": "Sample;Label;Project;flaw_lines\nsrc\\a.c;vulnerable;p;2\nb;safe;;\ngone.c;safe;;\n",
    });
    expect(samples).toEqual([
      { id: "src/a.c", code, label: 1, project: "p", flawLines: [2] },
      { id: "src/b.c", code, label: 0 },
    ]);
    expect(drops.map(({ reason, where }) => `${reason} ${where}`)).toEqual([
      "bad-row labels.csv, line 4",
      "unlabelled src/c.c",
    ]);
  });

  test("by a list with no header", async () => {
    const { samples } = await readFolder({ ...filesOf("a.c", "b.c"), "labels.csv": "a.c,1\nb.c,0\n" });
    expect(labelsOf(samples)).toEqual(["a.c 1", "b.c 0"]);
  });
});
