import { expect, onTestFinished, test, vi } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom } from "../../src/base/random.ts";
import { tokenNetwork } from "../../src/detectors/token-network.ts";
import { exportNetwork, predict } from "../../src/nn/inference.ts";
import { uniform } from "../../src/nn/layers.ts";
import { createLearner } from "../../src/nn/learner.ts";
import { gru } from "../../src/nn/recurrent.ts";
import { openReplicas } from "../../src/nn/replicas.ts";
import { openSession } from "../../src/nn/runtime.ts";
import { denseGradient } from "./gradients.ts";

const words = 30;
const architecture = { dimensions: 4, cell: gru, layers: 1, units: 3, readOut: "max", dropout: 0 };
const network = tokenNetwork(architecture, words, uniform(1));
const random = createRandom(1);
const sentences = (count) => range(count).map((i) => Uint16Array.from(range(1 + (i % 5)), () => words * random()));

async function learnerOn(threads) {
  const learner = await createLearner(network, { seed: 1, threads });
  onTestFinished(learner.close);
  return learner;
}

test("a batch of any size has the same loss and gradients, however many threads share it", async () => {
  const learners = [await learnerOn(1), await learnerOn(3)];
  for (const size of [1, 2, 3, 7]) {
    const batch = { examples: sentences(size), labels: range(size).map((i) => i % 2), classWeights: [0.5, 2] };
    const [alone, shared] = await Promise.all(learners.map((learner) => learner.evaluate(batch, random)));
    expect(shared.loss).toBeCloseTo(alone.loss, 5);
    for (const [name, { length }] of learners[0].weights) {
      const [expected, found] = [alone, shared].map(({ gradients }) => [...denseGradient(gradients.get(name), length)]);
      expect(found).toEqual(expected.map((value) => expect.closeTo(value, 5)));
    }
  }
});

test("scores are the same to the bit when other threads take over a long job", async () => {
  const onnx = exportNetwork(network, (await learnerOn(1)).weights);
  const examples = sentences(700);
  const alone = await predict(onnx, network, examples, { threads: 1 });
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  expect(await predict(onnx, network, examples, { threads: 2 })).toEqual(alone);
});

test("a replica's failure reaches its caller", async () => {
  const damaged = Uint8Array.of(1, 2, 3);
  await expect(openSession(damaged, { threads: 1 })).rejects.toThrow();
  const [replica] = await openReplicas(damaged, 1);
  await expect(replica.run({})).rejects.toThrow();
  await expect(replica.close()).rejects.toThrow();
});
