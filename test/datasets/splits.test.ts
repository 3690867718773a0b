import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { unseenRows } from "../../src/datasets/duplicates.ts";
import { originGroups } from "../../src/datasets/groups.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { leakFreeRows, splitCorpus } from "../../src/datasets/splits.ts";

/** Rows with equal `text` are duplicates; the others are distinct. Labels alternate unless given. */
function corpus(rows) {
  const entries = rows.map(({ text, ...fields }, row) => ({
    sample: { id: `${row}`, code: "", label: row % 2, ...fields },
    fingerprint: text ?? `row ${row}`,
  }));
  return { name: "toy", words: [], entries };
}

const rowsOf = (count, fields = () => ({})) => range(count).map(fields);
const partsOf = (split) => [split.train, split.validation, split.test];
const partOf = (split, row) => partsOf(split).findIndex((part) => part.includes(row));
const valuesIn = (data, part, field) => [...new Set(part.map((row) => data.entries[row].sample[field]))].sort();

describe("origin groups", () => {
  test("join samples through any shared commit, CVE, pair or group, and never through a blank", () => {
    const samples = [
      { commit: "a" },
      { commit: "" },
      { commit: "b", cve: "CVE-1" },
      { commit: "a", cve: "CVE-1" },
      { commit: " " },
      { pair: "a" },
      { pair: "a", project: "p" },
      { commit: "", project: "p" },
    ];
    expect([...originGroups(samples)]).toEqual([0, 1, 0, 0, 2, 3, 3, 4]);
  });
});

describe("by group", () => {
  test("gives 70/10/20 of each class, the same for a seed and another for the next", () => {
    const data = corpus(rowsOf(1000, (row) => ({ label: row < 100 ? 1 : 0 })));
    const split = splitCorpus(data, { seed: 4 });
    expect(partsOf(split).map((part) => part.length)).toEqual([700, 100, 200]);
    expect(partsOf(split).map((part) => part.filter((row) => row < 100).length)).toEqual([70, 10, 20]);
    expect(splitCorpus(data, { seed: 4 })).toEqual(split);
    const shared = splitCorpus(data, { seed: 5 }).test.filter((row) => split.test.includes(row));
    expect(shared.length).toBeLessThan(70);
  });

  test("accounts for every row, parts no group and leaves no duplicate across parts", () => {
    const row = fc.record({
      label: fc.constantFrom(0, 1),
      commit: fc.nat(25).map((n) => (n < 5 ? "" : `c${n}`)),
      text: fc.nat(40).map(String),
    });
    fc.assert(
      fc.property(fc.array(row, { maxLength: 60, size: "max" }), fc.nat(), (rows, seed) => {
        const split = splitCorpus(corpus(rows), { seed, lenient: true });
        const kept = partsOf(split).flat();
        expect([...kept, ...split.removed.map(({ row }) => row)].sort((a, b) => a - b)).toEqual(range(rows.length));
        expect(new Set(kept.map((row) => rows[row].text)).size).toBe(new Set(rows.map(({ text }) => text)).size);
        const related = (a, b) => a.text === b.text || (a.commit && a.commit === b.commit);
        const leaks = kept.filter((a) =>
          kept.some((b) => related(rows[a], rows[b]) && partOf(split, a) !== partOf(split, b)),
        );
        expect(leaks).toEqual([]);
        expect(new Set(kept.map((row) => `${rows[row].text} ${rows[row].label}`)).size).toBe(kept.length);
        for (const { row, reason, of } of split.removed) {
          expect(kept).toContain(of);
          expect(reason).toBe(rows[of].label === rows[row].label ? "duplicate" : "conflict");
        }
      }),
    );
  });

  test("succeeds exactly when each class occurs in three groups", () => {
    const sizes = fc.tuple(fc.constantFrom(0, 1, 2, 30), fc.constantFrom(0, 1, 2, 30));
    const check = (groups, seed) => {
      const rows = groups.flatMap((counts, i) =>
        counts.flatMap((count, label) => rowsOf(count, () => ({ label, group: `g${i}` }))),
      );
      const data = corpus(rows);
      if ([0, 1].some((label) => groups.filter((counts) => counts[label] > 0).length < 3)) {
        expect(() => splitCorpus(data, { seed })).toThrow(/only one class|cannot be split/);
      } else {
        for (const part of partsOf(splitCorpus(data, { seed }))) expect(valuesIn(data, part, "label")).toEqual([0, 1]);
      }
    };
    fc.assert(fc.property(fc.array(sizes, { minLength: 2, maxLength: 7 }), fc.nat(), check), { numRuns: 300 });
  });

  test("trains on a giant group, and shares the rest between validation and test", () => {
    const split = splitCorpus(corpus(rowsOf(1000, (row) => (row < 850 ? { commit: "giant" } : {}))));
    expect(split.train).toEqual(range(850));
    expect(split.test.length).toBeGreaterThan(90);
    expect(split.validation.length).toBeGreaterThan(40);
  });

  test("keeps a pair that occurs under two commits whole, in one of them", () => {
    const pair = (commit) => [
      { text: "flawed", label: 1, commit },
      { text: "fixed", label: 0, commit },
    ];
    const data = corpus([...pair("a"), ...pair("b"), ...rowsOf(20)]);
    const outcomes = range(20).map((seed) => splitCorpus(data, { seed }).removed.map(({ row }) => row));
    expect(new Set(outcomes.map(String))).toEqual(new Set(["0,1", "2,3"]));
  });

  test("keeps a function and its fix together where the shipped split parts them", async () => {
    const samples = [
      { id: "a", code: "char at(int k){return map[k];}", label: 1, commit: "9f", split: "train" },
      { id: "b", code: "char at(int k){return map[k%5];}", label: 0, commit: "9f", split: "test" },
    ];
    const split = splitCorpus(await corpusOf("toy", samples), { lenient: true });
    expect(split).toEqual({ train: [0, 1], validation: [], test: [], removed: [] });
  });

  test("heeds the caller's rows and links, and can leave duplicates in", () => {
    const data = corpus(rowsOf(60, (row) => ({ text: `${row % 50}` })));
    const links = range(10).map((row) => [row, row + 50]);
    const split = splitCorpus(data, { rows: range(59), links, deduplicate: false });
    expect(partsOf(split).flat()).toHaveLength(59);
    for (const [a, b] of links.slice(0, 9)) expect(partOf(split, a)).toBe(partOf(split, b));
  });
});

describe("other methods", () => {
  test("project: no project is in two parts, and a row with none is counted", () => {
    const data = corpus([...rowsOf(200, (row) => ({ project: `p${Math.floor(row / 20)}` })), {}]);
    const split = splitCorpus(data, { method: "project" });
    expect(partsOf(split).map((part) => valuesIn(data, part, "project").length)).toEqual([7, 1, 2]);
    expect(split.removed).toEqual([{ row: 200, reason: "no-project" }]);
  });

  test("project: of two, the larger gives training and validation rows", () => {
    const data = corpus(rowsOf(140, (row) => ({ project: row < 60 ? "small" : "large" })));
    const split = splitCorpus(data, { method: "project" });
    expect(partsOf(split).map((part) => valuesIn(data, part, "project"))).toEqual([["large"], ["large"], ["small"]]);
    expect(split.validation).toHaveLength(10);
  });

  test("date: the past trains, no date is parted, and the earliest duplicate stays", () => {
    const rows = rowsOf(100, (row) => ({ date: `${2019 - Math.floor(row / 10)}-06-01` }));
    const data = corpus([...rows, { date: "2019-06-01", text: "row 98", label: 0 }, { date: "unknown" }]);
    const split = splitCorpus(data, { method: "date" });
    expect(split.test).toEqual(range(20));
    expect(valuesIn(data, split.validation, "date")).toEqual(["2017-06-01"]);
    expect(split.removed).toEqual([
      { row: 100, reason: "duplicate", of: 98 },
      { row: 101, reason: "no-date" },
    ]);
  });

  test("date: the cuts move to give every part both classes", () => {
    const data = corpus(rowsOf(40, (row) => ({ date: `${1980 + row}`, label: [2, 10, 20].includes(row) ? 1 : 0 })));
    const split = splitCorpus(data, { method: "date" });
    expect(partsOf(split).map((part) => part[0])).toEqual([0, 10, 20]);
  });

  test("given: keeps the shipped parts and their duplicates, and carves validation rows by group", () => {
    const rows = rowsOf(100, (row) => ({ split: row < 80 ? "train" : "test", commit: `c${row >> 1}`, text: "same" }));
    const split = splitCorpus(corpus([...rows, {}]), { method: "given" });
    expect(split.test).toEqual(range(100).slice(80));
    expect(split.validation).toHaveLength(10);
    for (const row of split.validation) expect(split.validation).toContain(row ^ 1);
    expect(split.removed).toEqual([{ row: 100, reason: "no-split" }]);
  });

  test("random: ignores groups and keeps duplicates", () => {
    const split = splitCorpus(corpus(rowsOf(100, () => ({ commit: "c", text: "same" }))), { method: "random" });
    expect(partsOf(split).map((part) => part.length)).toEqual([70, 10, 20]);
  });

  test.each([
    ["group", rowsOf(9, () => ({ label: 1 })), /^toy has only one class: no safe sample/],
    ["group", rowsOf(50, () => ({ commit: "c" })), /validation part would be empty.*three groups/],
    ["project", rowsOf(50), /gives no project.*--split group/],
    ["project", rowsOf(50, () => ({ project: "p" })), /two projects/],
    ["date", rowsOf(50), /gives no date/],
    ["given", rowsOf(50), /gives no split/],
    ["given", rowsOf(50, () => ({ split: "train" })), /test part would be empty/],
  ])("%s says why it cannot split (%#)", (method, rows, message) => {
    expect(() => splitCorpus(corpus(rows), { method })).toThrow(message);
  });
});

test("leak-free test rows share no tokens, pair or commit with what was fitted", () => {
  const data = corpus([{ text: "t", commit: "c" }, { pair: "p" }, { text: "t" }, { commit: "c" }, { pair: "p" }, {}]);
  expect(leakFreeRows(data, { train: [0], validation: [1], test: [2, 3, 4, 5] })).toEqual([5]);
});

test("unseen rows duplicate nothing in any training corpus", () => {
  const outside = corpus([{ text: "a" }, { text: "b" }, { text: "c" }]);
  expect(unseenRows(outside, [corpus([{ text: "c" }]), corpus([{ text: "a", label: 1 }])])).toEqual([1]);
});
