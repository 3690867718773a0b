import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { InputError } from "../../src/base/errors.ts";
import { limits } from "../../src/datasets/files/limits.ts";
import { fingerprintSource } from "../../src/datasets/read.ts";
import { parseDataset } from "../../src/datasets/source.ts";
import { scratch } from "../scratch.ts";
import { type Files, jsonLines, readFile, readFolder, readPaths, zipOf } from "./reading.ts";

const table = jsonLines({ func: "void f(){}", target: 1 });
const sample = { code: "void f(){}", label: 1 };

test("a dataset is a path, or a name and paths", () => {
  expect(parseDataset("data/devign/")).toEqual({ name: "devign", paths: ["data/devign/"] });
  expect(parseDataset("my.set.csv.gz", { code: "c" })).toEqual({
    name: "my.set",
    paths: ["my.set.csv.gz"],
    columns: { code: "c" },
  });
  expect(parseDataset("fixes=a,b/c.json")).toEqual({ name: "fixes", paths: ["a", "b/c.json"] });
  expect(parseDataset("runs/seed=1/x.csv").paths).toEqual(["runs/seed=1/x.csv"]);
  expect(() => parseDataset("fixes=a,")).toThrow(/lacks a path/);
});

describe("folders", () => {
  test("splits come from a column, a file's name or a folder", async () => {
    const { samples } = await readFolder({
      "a/train/part-1.jsonl": table,
      "b_valid.jsonl": table,
      "latest.jsonl": table,
      "test-00000-of-00001.jsonl": table,
      "train.jsonl": jsonLines({ func: "f();", target: 1, split: "dev" }),
    });
    expect(samples.map(({ split }) => split)).toEqual(["train", "validation", undefined, "test", "validation"]);
  });

  test("joined paths keep their order, and their own splits", async () => {
    const folder = scratch({ "z/test.jsonl": table, "a/rest.jsonl": table });
    expect((await readPaths([join(folder, "z"), join(folder, "a")])).samples).toEqual([
      { id: "z/test:1", ...sample, split: "test" },
      { id: "a/rest:1", ...sample },
    ]);
  });

  test("other files are named in notes, and removed rows stay out", async () => {
    const { samples, drops, notes } = await readFolder({
      "train.jsonl": table,
      "validation.jsonl": "",
      "removed.jsonl": table,
      "README.md": "| code | label |\n| f(); | 1 |\n",
      "dataset_info.json": JSON.stringify({ features: { func: { dtype: "string" } }, version: "1" }, null, 2),
      "predictions.csv": "id,label,target\n1,0,1\n",
      "plot.png": new Uint8Array([0x89, 0, 0, 1]),
      ".git/config": "",
    });
    expect({ samples, drops }).toEqual({ samples: [{ id: "train:1", ...sample, split: "train" }], drops: [] });
    for (const name of ["validation.jsonl", "removed.jsonl", "README.md", "dataset_info", "predictions", "plot.png"]) {
      expect(notes.join("\n")).toContain(name);
    }
  });

  test("a linked table is read, as in a download cache", async () => {
    const folder = scratch({ "blobs/9f": table, "snapshot/README.md": "" });
    symlinkSync("../blobs/9f", join(folder, "snapshot/data.jsonl"));
    expect((await readPaths([join(folder, "snapshot")])).samples).toMatchObject([sample]);
  });

  test("the fingerprint follows names and content, not place or other files", async () => {
    const of = (files: Files) => fingerprintSource({ name: "x", paths: [scratch(files)] });
    const first = await of({ "train.jsonl": table });
    expect(await of({ "train.jsonl": table, "README.md": "A card" })).toBe(first);
    expect(await of({ "test.jsonl": table })).not.toBe(first);
    expect(await of({ "train.jsonl": table.replace("1", "0") })).not.toBe(first);
  });
});

describe("archives", () => {
  test("gzip and zip give the same samples as plain files", async () => {
    const files = { "train.jsonl": table, "Vul/a.c": "a();", "No-Vul/b.c": "b();" };
    const { samples } = await readFolder(files);
    expect(samples).toHaveLength(3);
    expect((await readFile("set.zip", zipOf({ ...files, "__MACOSX/Vul/._a.c": "x" }))).samples).toEqual(samples);
    expect((await readFile("train.jsonl.gz", gzipSync(table))).samples).toEqual([samples[2]]);
  });

  test("a path that climbs out of a zip is refused", async () => {
    await expect(readFile("set.zip", zipOf({ "../a.jsonl": table }))).rejects.toThrow(/invalid relative path/);
  });
});

describe("limits", () => {
  function lower(lowered: Partial<typeof limits>) {
    const before = { ...limits };
    Object.assign(limits, lowered);
    onTestFinished(() => void Object.assign(limits, before));
  }

  test("on expansion", async () => {
    await expect(readFile("a.zip", zipOf({ "a.jsonl": table }, 2 ** 31))).rejects.toThrow(/over 500 times its size/);
    lower({ freeExpansionBytes: 2 ** 20 });
    await expect(readFile("a.gz", gzipSync(table + " ".repeat(2 ** 23)))).rejects.toThrow(/over 500 times its size/);
  });

  test("on the size of a row", async () => {
    lower({ rowBytes: 2 ** 20 });
    const huge = "x();".repeat(2 ** 20);
    const rows = ["f();", huge, "g();"].map((func) => ({ func, target: 1 }));
    for (const content of [jsonLines(...rows), JSON.stringify(rows)]) {
      expect(await readFile("a.json", content)).toMatchObject({
        samples: [{ code: "f();" }, { code: "g();" }],
        drops: [{ reason: "too-large" }],
      });
    }
    expect((await readFolder({ "a_0.c": "f();", "b_1.c": huge })).drops).toMatchObject([{ reason: "too-large" }]);
    await expect(readFile("a.csv", `func,target\nf();,1\n"${huge}",1\n`)).rejects.toThrow(/line 3: .* limit of 1 MiB/);
  });

  test("on nesting in a manifest", async () => {
    const files = { "a.c": "", "m.xml": `<container>${"<a>".repeat(1e5)}` };
    await expect(readFolder(files)).rejects.toThrow(/nested over the limit of 64/);
  });
});

describe("what cannot be read gives one line with the cause", () => {
  async function expectRefusal(reading: Promise<unknown>, message: RegExp) {
    const error = await reading.catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error).toHaveProperty("message", expect.stringMatching(message));
    expect(error).toHaveProperty("message", expect.not.stringContaining("\n"));
  }

  test.each([
    ["a.csv", "", /is empty/],
    ["a.csv", "func,target\n", /has no rows/],
    ["a.json", "[]", /has no rows/],
    ["a.json", '{"func": \n', /no readable row/],
    ["a.csv", Buffer.from("\ufefffunc,target\nf();,1\n", "utf16le"), /UTF-16.*Save it as UTF-8/],
    ["a.txt", "Dear reader,\nhello.\n", /no known format/],
    ["a.xlsx", zipOf({ "[Content_Types].xml": "<Types/>" }), /spreadsheet.*CSV/],
    ["a.jsonl", "version https://git-lfs.github.com/spec/v1\n", /Git LFS/],
    ["a.parquet", "PAR1 and no more", /damaged Parquet/],
    ["a.gz", gzipSync(table).subarray(0, 25), /cannot be unpacked/],
    ["a.xml", "<container></container>", /manifest without source files/],
    ["a.c", "int main() {}", /source code with no labels/],
  ])("%s: %#", (name, content, message) => expectRefusal(readFile(name, content), message));

  test("a missing path", () => expectRefusal(readPaths([join(scratch(), "gone")]), /gone does not exist/));
  test("an empty folder", () => expectRefusal(readFolder({}), /holds no files/));
  test("one unreadable split among several", () =>
    expectRefusal(
      readFolder({ "test.jsonl": table, "train.jsonl": Buffer.from(table, "utf16le") }),
      /train.jsonl is UTF-16/,
    ));
});
