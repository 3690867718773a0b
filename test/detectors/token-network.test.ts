import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/base/random.ts";
import { bgru } from "../../src/detectors/bgru.ts";
import { sysevr } from "../../src/detectors/sysevr.ts";
import { type TokenArchitecture, tokenNetwork } from "../../src/detectors/token-network.ts";
import { vuldeepecker } from "../../src/detectors/vuldeepecker.ts";
import { exportNetwork } from "../../src/nn/inference.ts";
import { uniform } from "../../src/nn/layers.ts";
import { createLearner } from "../../src/nn/learner.ts";
import { gru, lstm } from "../../src/nn/recurrent.ts";
import { openSession } from "../../src/nn/runtime.ts";
import { expectNetworkGradient } from "../nn/gradients.ts";
import { expectPyTorchSteps } from "../nn/pytorch.ts";

const words = 12;
const sentence = (ids: number[]) => Uint16Array.from(ids);
const networkOf = (architecture: TokenArchitecture) => tokenNetwork(architecture, words, uniform(1));
const batch = { examples: [[2, 5, 2, 7, 3], [4], [9, 2, 2]].map(sentence), labels: [1, 0, 1] };

/** Each detector's layers, narrowed. */
const architectures = Object.entries({ bgru, vuldeepecker, sysevr }).flatMap(([name, { recipes }]) =>
  (name === "bgru" ? (["standard"] as const) : (["standard", "paper"] as const)).map((preset) => {
    const { architecture } = recipes[preset];
    return [
      `${name}, ${preset}`,
      { ...architecture, dimensions: preset === "paper" ? 1 : 4, units: 3, hidden: architecture.hidden && 5 },
    ] as const;
  }),
);

describe.each([1, 2])("on %i thread(s)", (threads) => {
  test.each(architectures)("the gradients of %s match finite differences", async (_, architecture) => {
    await expectNetworkGradient(networkOf(architecture), { ...batch, classWeights: [0.5, 2] }, threads);
  });

  const small = { dimensions: 3, layers: 2, units: 2, dropout: 0 };

  test("a GRU takes the same ten steps as in PyTorch", async () => {
    const network = networkOf({ ...small, cell: gru, readOut: "max" });
    await expectPyTorchSteps("gru", network, sentence, { optimiser: "adam", learningRate: 0.02, threads });
  });

  test("an LSTM takes the same ten steps as in PyTorch", async () => {
    const network = networkOf({ ...small, cell: lstm, readOut: "final", hidden: 5 });
    const settings = {
      optimiser: "adamax",
      learningRate: 0.02,
      weightDecay: 0.001,
      frozen: ["words"],
      threads,
    } as const;
    await expectPyTorchSteps("lstm", network, sentence, settings);
  });
});

test.each(architectures)("a score from %s depends on neither its batch nor its padding", async (_, architecture) => {
  const network = networkOf(architecture);
  const learner = await createLearner(network, { seed: 1, threads: 1 });
  const session = await openSession(exportNetwork(network, learner.weights), { threads: 1 });
  const ids = fc.array(fc.nat(words - 1), { maxLength: 20 }).map(sentence);
  await fc.assert(
    fc.asyncProperty(fc.array(ids, { minLength: 2, maxLength: 5 }), async (examples) => {
      const together = await session.run(network.feed(examples));
      for (const [i, example] of examples.entries()) {
        expect((await session.run(network.feed([example]))).probability[0]).toBeCloseTo(together.probability[i], 5);
      }
    }),
    { numRuns: 15 },
  );
  await Promise.all([learner.close(), session.close()]);
});

test.each([
  ["vuldeepecker", vuldeepecker, 2 * 4 * 300 * (50 + 301 + 600 + 301) + 601 * 300 + 301],
  ["bgru", bgru, 2 * 3 * 256 * (64 + 257) + 513],
  ["sysevr", sysevr, 2 * 3 * 256 * (30 + 257 + 512 + 257) + 513],
])("%s at its published size has the parameters it should, and learns", async (_, { recipes }, parameters) => {
  const { architecture, schedule } = recipes.paper;
  const learner = await createLearner(networkOf(architecture), { seed: 1, threads: 1 });
  const sizes = [...learner.weights].filter(([name]) => name !== "words").map(([, values]) => values.length);
  expect(sizes.reduce((a, b) => a + b)).toBe(parameters);
  const losses = [];
  for (let step = 0; step < 3; step++) {
    const evaluation = await learner.evaluate(batch, createRandom(1));
    learner.apply(evaluation, schedule);
    losses.push(evaluation.loss);
  }
  expect(losses[2]).toBeLessThan(losses[0]);
  await learner.close();
});
