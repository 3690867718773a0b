import { join } from "node:path";
import { expect, it } from "vitest";
import { createRandom } from "../../src/base/random.ts";
import { study } from "../../src/commands/study.ts";
import { jsonLines, synthetic } from "../cli.ts";
import { scratch } from "../scratch.ts";

/** Short and long functions, with the labels of one kind replaced by coin tosses. */
function dataset(name, spoilt) {
  const random = createRandom(1, name);
  return jsonLines(
    Object.entries({ short: 0, long: 0.5 }).flatMap(([kind, complexity]) =>
      synthetic(`${name}-${kind}`, 700, { complexity, pairedShare: 0 }).map(({ id, code, label }) => ({
        id,
        code,
        label: kind === spoilt ? Number(random() < 0.5) : label,
      })),
    ),
  );
}

it("finds an effect of length that is planted in the labels, with its sign on each test set", {
  timeout: 900_000,
}, async () => {
  const folder = scratch({
    "train.jsonl": dataset("train", "long"),
    "outside.jsonl": jsonLines(synthetic("outside", 600, { complexity: 0.1 })),
  });
  const [train, outside, out] = ["train.jsonl", "outside.jsonl", "run"].map((name) => join(folder, name));
  const { claims, controlled } = await study({
    train: [train],
    outside,
    out,
    detectors: ["bgru"],
    representations: [],
    controlled: true,
    seeds: 5,
    epochs: 6,
  });
  const verdicts = Object.fromEntries(claims.map(({ id, verdict }) => [id, verdict]));
  // The paper expects short functions to help on their own test set, and long ones to help outside.
  expect(verdicts).toMatchObject({ "length-own": "supported", "length-outside": "contradicted" });
  for (const { verdict } of controlled.controls) expect(verdict).toMatch(/inconclusive|negligible/);
});
