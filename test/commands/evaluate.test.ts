import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { evaluate, evaluatePredictions } from "../../src/commands/evaluate.ts";
import { train } from "../../src/commands/train.ts";
import { jsonLines, readLines, synthetic } from "../cli.ts";
import { scratch } from "../scratch.ts";

describe("a trained model", () => {
  it("scores the same after reloading, and is never tested on its training data unasked", async () => {
    const samples = synthetic("a", 200);
    const folder = scratch({ "a.jsonl": jsonLines(samples), "b.jsonl": jsonLines(synthetic("b", 50)) });
    const [a, b, out] = ["a.jsonl", "b.jsonl", "model"].map((name) => join(folder, name));
    const trained = await train(a, { out, epochs: 2, threads: 1 });
    expect(trained.split.method).toBe("group");
    expect(readLines(out, "split.jsonl")).toHaveLength(200);
    const { test, baselines } = trained;
    expect(await evaluate(out, a, { threads: 1 })).toMatchObject({ scope: "held-out", test, baselines });
    expect((await evaluatePredictions(join(out, "predictions.jsonl"), a)).test).toEqual(test);
    expect(await evaluate(out, a, { all: true })).toMatchObject({
      test: { samples: 200 },
      leakFree: { samples: test.samples },
    });
    expect(await evaluate(out, b)).toMatchObject({ scope: "all", test: { samples: 50 } });
  });

  it("uses a shipped split, and scores its leak-free part too", async () => {
    const [fitted, fresh] = [synthetic("a", 100), synthetic("b", 30)];
    const leaks = fitted.slice(0, 4).map(({ code, label }, i) => ({ id: `leak-${i}`, code, label }));
    const folder = scratch({
      "data/train.jsonl": jsonLines(fitted),
      "data/test.jsonl": jsonLines([...fresh, ...leaks]),
    });
    const result = await train(join(folder, "data"), { out: join(folder, "model"), epochs: 1, threads: 1 });
    expect(result).toMatchObject({ split: { method: "given" }, test: { samples: 34 }, leakFree: { samples: 30 } });
  });
});

describe("someone else's predictions", () => {
  const dataset = jsonLines(
    [
      [1, "p", "CWE-787", "kernel"],
      [0, "p", "CWE-787", "kernel"],
      [1, "q", "CWE-416", "kernel"],
      [0, "q", "CWE-416", "codec"],
      [0, undefined, undefined, "codec"],
    ].map(([label, pair, cwe, project], id) => ({
      id,
      code: `int f(void) { return ${id}; }`,
      label,
      pair,
      cwe,
      project,
    })),
  );
  const judged = (name, text) => {
    const folder = scratch({ "data.jsonl": dataset, [name]: text });
    return evaluatePredictions(join(folder, name), join(folder, "data.jsonl"));
  };

  it.each([
    ["p.txt", "0\t1\t0.9\n1\t0\t0.2\n2\t1\t0.6\n3\t1\t0.7\n4\t0\t0.1\n"],
    ["p.csv", "\ufeffIdx;Pred;Prob\r\n4;0;0,1\r\n\r\n0;1;0,9\r\n1;0;0,2\r\n2;1;0,6\r\n3;1;0,7\r\n"],
    ["p.csv", "id,label,prediction,score\n0,1,true,.9\n1,0,false,.2\n2,1,true,.6\n3,0,true,.7\n4,0,false,.1\n"],
    ["p.jsonl", jsonLines([0.9, 0.2, 0.6, 0.7, 0.1].map((probability, id) => ({ id, probability })))],
  ])("are judged alike from %s", async (name, text) => {
    const result = await judged(name, text);
    expect(result.test).toMatchObject({ samples: 5, accuracy: 0.8, precision: 2 / 3, recall: 1, f1: 0.8, auc: 5 / 6 });
    expect(result.vdScore).toBe(0.5);
    expect(result.pairs).toEqual({ pairs: 2, correct: 0.5, bothVulnerable: 0.5, bothSafe: 0, reversed: 0 });
    expect(result.byCwe).toMatchObject([
      { cwe: "CWE-787", auc: 1 },
      { cwe: "CWE-416", auc: 0 },
    ]);
    expect(result.byProject).toMatchObject([
      { project: "kernel", accuracy: 1 },
      { project: "codec", accuracy: 0.5, auc: null },
    ]);
  });

  it("have no AUC without probabilities, and leave the other samples unscored", async () => {
    expect(await judged("p.txt", "0\t1\n1\t0\n")).toMatchObject({
      test: { accuracy: 1, auc: null },
      vdScore: null,
      notScored: 3,
    });
  });

  it("are flagged when they say yes to everything, though they rank well", async () => {
    const { test, flags } = await judged("p.txt", "0\t1\t0.56\n2\t1\t0.55\n1\t1\t0.52\n3\t1\t0.51\n4\t1\t0.503\n");
    expect(test).toMatchObject({ precision: 0.4, recall: 1, f1: 4 / 7, mcc: 0, auc: 1 });
    expect(flags).toEqual([{ kind: "one-class", message: expect.stringMatching(/threshold is at fault/) }]);
  });

  it.each([
    ["9\t1\n", /line 1: data has no sample "9"/],
    ["0\t1\n0\t0\n", /line 2: "0" has two different predictions/],
    ["0\t1\t7\n", /"7" is no probability/],
    ["0\tperhaps\n", /"perhaps" is no predicted label/],
    ["0\t1\t0.9\n1\t0\t\n", /some rows only/],
  ])("are refused for %j", (text, message) => expect(judged("p.txt", text)).rejects.toThrow(message));
});
