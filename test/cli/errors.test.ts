import { expect, it } from "vitest";
import { jsonLines, smallFiles, synthetic, vulnassay } from "../cli.ts";
import { scratch } from "../scratch.ts";

const files = {
  ...smallFiles,
  "empty.jsonl": "",
  "picture.bin": new Uint8Array([137, 80, 78, 71, 0, 1, 2]),
  "safe.jsonl": jsonLines(synthetic("safe").filter(({ label }) => label === 0)),
  "typo.yaml": "train: [a.jsonl]\nout: run\nseads: 2\n",
  "broken.yaml": "train: [a.jsonl\n",
  "wrong.yaml": "train: [a.jsonl]\nout: run\npreset: fast\n",
  "data/a.jsonl": smallFiles["a.jsonl"],
};

it.each([
  ["profile missing", 1, /missing does not exist/],
  ["profile picture.bin", 1, /no known format/],
  ["profile empty.jsonl", 1, /is empty/],
  ["train safe.jsonl --out model", 1, /only one class/],
  ["study --train safe.jsonl --out run", 1, /only one class/],
  ["study --train a.jsonl --outside safe.jsonl --out run", 1, /only one class/],
  ["study --train a.jsonl --outside copy=a.jsonl --out run", 1, /copies of training data/],
  ["study --train a.jsonl missing --out run", 1, /missing does not exist/],
  ["evaluate data a.jsonl", 1, /no readable model.json/],
  ["study --train a.jsonl --out run --seads 2", 2, /unknown option '--seads'.*--seeds/],
  ["study --train a.jsonl", 2, /"out" is missing. Give --out/],
  ["study --train data --out data/run", 2, /lies within the dataset/],
  ["study --train x=a.jsonl x=b.jsonl --out run", 2, /Two datasets are named "x"/],
  ["study typo.yaml", 2, /unknown option "seads". Choose from .*seeds/],
  ["study broken.yaml", 2, /not valid YAML.*line/],
  ["study wrong.yaml", 2, /"preset".*quick/],
  ["profile a.jsonl --only speed", 2, /Choose from features/],
  ["evaluate a.jsonl", 2, /evaluate MODEL DATASET/],
])("%s gives one line", async (command, status, message) => {
  const result = await vulnassay([...command.split(" "), "--json"], { cwd: scratch(files) });
  const lines = result.stderr.split("\n").filter((line) => line && !line.startsWith("Reading"));
  expect({ ...result, stderr: lines }).toEqual({ status, stdout: "", stderr: [expect.stringMatching(message)] });
});
