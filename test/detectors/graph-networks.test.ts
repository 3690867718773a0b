import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom } from "../../src/base/random.ts";
import { c2vBgruNetwork, c2vRecipes } from "../../src/detectors/c2v-bgru.ts";
import { revealRecipes } from "../../src/detectors/reveal.ts";
import { tripletNetwork, vectorExamples } from "../../src/detectors/triplet-mlp.ts";
import { exportNetwork } from "../../src/nn/inference.ts";
import { uniform } from "../../src/nn/layers.ts";
import { createLearner } from "../../src/nn/learner.ts";
import { compile, openSession } from "../../src/nn/runtime.ts";
import { constant } from "../../src/nn/tensor.ts";
import { code2vecNetwork } from "../../src/representations/code2vec.ts";
import { ggnnNetwork } from "../../src/representations/ggnn.ts";
import { expectNetworkGradient } from "../nn/gradients.ts";
import { expectPyTorchSteps } from "../nn/pytorch.ts";

const words = { count: 6, initialiser: uniform(1) };
const vocabulary = { budget: c2vRecipes.paper.budget, words: range(6).map(String), paths: range(4).map(String) };

function graph({ kinds, statements, edges }) {
  const offsets = range(statements.length + 1).map((end) => statements.slice(0, end).flat().length);
  return {
    kinds: Uint8Array.from(kinds),
    statements: { words: Uint32Array.from(statements.flat()), offsets: Uint32Array.from(offsets) },
    edges: Uint32Array.from(edges.flat()),
    lookup: Int32Array.from(range(words.count)),
  };
}

const contexts = ({ leaves, paths }) => ({ leaves: Uint32Array.from(leaves), paths: Uint32Array.from(paths) });

const anyGraph = fc.integer({ min: 1, max: 8 }).chain((nodes) => {
  const each = (item) => fc.array(item, { minLength: nodes, maxLength: nodes });
  const edges = fc.array(fc.tuple(fc.nat(nodes - 1), fc.nat(nodes - 1), fc.nat(4)));
  return fc.record({ kinds: each(fc.nat(11)), statements: each(fc.array(fc.nat(5))), edges }).map(graph);
});
const anyContexts = fc
  .array(fc.tuple(fc.nat(5), fc.nat(5), fc.nat(3)), { minLength: 1 })
  .map((all) =>
    contexts({ leaves: all.flatMap((context) => context.slice(0, 2)), paths: all.map(([, , path]) => path) }),
  );
const batchOf = (examples) => ({ examples: fc.sample(examples, 3), labels: [1, 0, 1] });

const narrowGgnn = (preset) => ggnnNetwork({ ...revealRecipes[preset].ggnn, embedding: 3, state: 16 }, words);
const narrowContexts = { embedding: 3, context: 4, dropout: 0.25 };
const narrowC2v = (preset) =>
  c2vBgruNetwork({ contexts: narrowContexts, stack: { ...c2vRecipes[preset].stack, units: 3 } }, vocabulary);

const networks = [
  ["the compact GGNN", narrowGgnn("standard"), anyGraph],
  ["the published GGNN", narrowGgnn("paper"), anyGraph],
  ["code2vec", code2vecNetwork(narrowContexts, vocabulary), anyContexts],
  ["the compact c2v-bgru", narrowC2v("standard"), anyContexts],
  ["the published c2v-bgru", narrowC2v("paper"), anyContexts],
];

function perceptron(widths, columns) {
  const vectors = { rows: 9, columns, data: uniform(1)(9 * columns, createRandom(1)) };
  const labels = Uint8Array.from(range(9), (row) => row % 2);
  const batch = { examples: vectorExamples(vectors).slice(0, 3), labels: [0, 1, 0] };
  return { network: tripletNetwork(widths, { vectors, labels }), batch };
}

describe.each([1, 2])("on %i thread(s)", (threads) => {
  test.each(networks)("the gradients of %s match finite differences", async (_, network, examples) => {
    await expectNetworkGradient(network, batchOf(examples), threads);
  });

  test("the gradients of the perceptron's three-part loss match finite differences", async () => {
    const { network, batch } = perceptron([12, 10], 4);
    await expectNetworkGradient(network, batch, threads);
  });

  const settings = { optimiser: "adam", learningRate: 0.02, threads };

  test("attention takes the same ten steps as in PyTorch", async () => {
    const network = code2vecNetwork({ embedding: 2, context: 4, dropout: 0 }, vocabulary);
    await expectPyTorchSteps("attention", network, contexts, settings);
  });

  test("a GGNN takes the same ten steps as in PyTorch", async () => {
    const network = ggnnNetwork({ embedding: 2, state: 15, steps: 3, dropout: 0, damped: false }, words);
    await expectPyTorchSteps("ggnn", network, graph, settings);
  });
});

test.each(networks)("a score from %s does not depend on its batch", async (_, network, anyExample) => {
  const learner = await createLearner(network, { seed: 1, threads: 1 });
  const session = await openSession(exportNetwork(network, learner.weights), { threads: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(anyExample, { minLength: 2, maxLength: 5 }), async (examples) => {
      const together = await session.run(network.feed(examples));
      for (const [i, example] of examples.entries()) {
        expect((await session.run(network.feed([example]))).probability[0]).toBeCloseTo(together.probability[i], 5);
      }
    }),
    { numRuns: 15 },
  );
  await Promise.all([learner.close(), session.close()]);
});

test("the triplet and norm terms have their value worked by hand", async () => {
  // Rows 0 and 1 are one class and row 2 the other, and with no hidden layer h is the row itself.
  const vectors = { rows: 3, columns: 2, data: Float32Array.of(3, 4, 0, 2, -6, 8) };
  const network = tripletNetwork([], { vectors, labels: Uint8Array.of(1, 1, 0) });
  const scope = { training: false, parameter: (_, shape) => constant(new Float32Array(2), shape) };
  const session = await compile({ penalty: network.forward(scope).penalty }, 1);
  const { penalty } = await session.run(network.feed([{ vectors, row: 0 }], createRandom(1)));
  const [toSame, toOther] = [1 - 0.8, 1 - 0.28];
  expect(penalty[0]).toBeCloseTo(0.5 * Math.abs(toSame - toOther + 0.5) + 0.001 * (5 + 2 + 10), 6);
  await session.close();
});

const secondStage = perceptron(revealRecipes.paper.widths, 200);

test.each([
  {
    name: "the GGNN",
    network: ggnnNetwork(revealRecipes.paper.ggnn, words),
    batch: batchOf(anyGraph),
    schedule: revealRecipes.paper.schedule,
    parameters: 6 * 100 + 5 * 201 * 200 + 3 * 401 * 200 + 201,
  },
  {
    name: "the perceptron",
    ...secondStage,
    schedule: revealRecipes.paper.secondSchedule,
    parameters: 201 * 256 + 257 * 128 + 129 * 256 + 257,
  },
  {
    name: "c2v-bgru",
    network: c2vBgruNetwork(c2vRecipes.paper, vocabulary),
    batch: batchOf(anyContexts),
    schedule: c2vRecipes.paper.schedule,
    parameters: (6 + 4) * 128 + 384 * 384 + 2 * 3 * 256 * (384 + 257 + 512 + 257) + 513,
  },
])("$name at its published size has the parameters it should, and learns", async (published) => {
  const learner = await createLearner(published.network, { seed: 1, threads: 1 });
  expect([...learner.weights.values()].reduce((count, { length }) => count + length, 0)).toBe(published.parameters);
  const losses = [];
  for (let step = 0; step < 3; step++) {
    const evaluation = await learner.evaluate(published.batch, createRandom(1));
    learner.apply(evaluation, published.schedule);
    losses.push(evaluation.loss);
  }
  expect(losses[2]).toBeLessThan(losses[0]);
  await learner.close();
});
