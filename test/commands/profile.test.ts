import { join } from "node:path";
import { expect, it } from "vitest";
import { profile } from "../../src/commands/profile.ts";
import { jsonLines, smallFiles, synthetic } from "../cli.ts";
import { scratch } from "../scratch.ts";

it("counts every row, and measures only the parts that are asked for", async () => {
  const rows = [
    { func: "int f(int n) {\n  if (n) return 1;\n  return 0;\n}", target: 1 },
    { func: "void g(void) {\n}", target: 0 },
    { func: "", target: 0 },
  ];
  const { datasets } = await profile(join(scratch({ "d.jsonl": jsonLines(rows) }), "d.jsonl"), { only: ["features"] });
  expect(datasets).toMatchObject([
    {
      name: "d",
      counts: { read: 3, kept: 2, vulnerable: 1, dropped: { empty: 1 } },
      parse: { clean: 2, repaired: 0, partial: 0, failed: 0 },
      features: { avgCyclomatic: 1.5, avgEssential: 1, avgLine: 3, avgCountInput: 0.5, avgCountOutput: 0.5 },
      similarity: [],
      entropy: { enInter: null, enIntra: null },
      findings: [],
    },
  ]);
});

it("gives the same features alone as with the other parts", async () => {
  const path = join(scratch(smallFiles), "a.jsonl");
  const [alone, audited] = [
    await profile(path, { only: ["features"] }),
    await profile(path, { only: ["features", "audit"] }),
  ];
  const { findings, quality, doubtfulLabels } = audited.datasets[0];
  expect({ ...alone.datasets[0], findings, quality, doubtfulLabels }).toEqual(audited.datasets[0]);
});

it("tells apart two datasets of one file name, and the parts of a mixed one", async () => {
  const mixed = synthetic("m").map((sample, i) => ({ ...sample, part: i < 60 ? "SARD" : "NVD" }));
  const folder = scratch({ "x/data.jsonl": smallFiles["a.jsonl"], "y/data.jsonl": jsonLines(mixed) });
  const { datasets, comparisons } = await profile(["x", "y"].map((name) => join(folder, name, "data.jsonl")));
  expect(datasets.map(({ name }) => name)).toEqual(["x/data.jsonl", "y/data.jsonl"]);
  expect(datasets[1].partSimilarity.map(({ part }) => part)).toEqual(["SARD", "NVD"]);
  expect(comparisons).toHaveLength(6);
});

it("gives named columns to the table that has them", async () => {
  const folder = scratch({ ...smallFiles, "new.csv": "listing,verdict\nint f(){return 1;},1\nint g(){return 2;},0\n" });
  const paths = ["new.csv", "a.jsonl"].map((name) => join(folder, name));
  const { datasets } = await profile(paths, { only: [], columns: { code: "listing", label: "verdict" } });
  expect(datasets.map(({ counts }) => counts.kept)).toEqual([2, 120]);
  await expect(profile(paths, { columns: { code: "listng" } })).rejects.toThrow(/no column "listng"/);
});

it("measures in the same space again with a saved word2vec, and learnt vectors on held-out samples", async () => {
  const folder = scratch(smallFiles);
  const [a, b, saved] = ["a.jsonl", "b.jsonl", "space.json"].map((name) => join(folder, name));
  const together = await profile([a, b], { only: ["similarity"], saveWord2vec: saved });
  const alone = await profile(a, {
    only: ["similarity"],
    word2vec: saved,
    representations: ["word2vec", "code2vec", "ggnn"],
  });
  const { similarity } = alone.datasets[0];
  expect(similarity.slice(0, 2)).toEqual(together.datasets[0].similarity);
  expect(similarity.slice(2).map(({ representation, samples }) => [representation, samples < 30])).toEqual(
    ["code2vec", "code2vec", "ggnn", "ggnn"].map((name) => [name, true]),
  );
  await expect(profile(a, { only: ["similarity"], saveWord2vec: b })).rejects.toThrow(/is no saved word2vec/);
});
