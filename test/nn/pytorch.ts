/** Repeats the optimiser steps that fixtures/reference.py recorded from PyTorch. */

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { createRandom } from "../../src/base/random.ts";
import { createLearner } from "../../src/nn/learner.ts";
import type { Network } from "../../src/nn/network.ts";
import type { OptimiserSettings, RowGradient } from "../../src/nn/optimisers.ts";
import { denseGradient } from "./gradients.ts";

/**
 * Starts from the fixture's weights, and expects each step's loss and every gradient within 1e-4 of PyTorch's.
 * `exampleOf` turns an example as the script recorded it into the network's.
 */
export async function expectPyTorchSteps<Recorded, Example>(
  fixture: string,
  network: Network<Example>,
  exampleOf: (recorded: Recorded) => Example,
  settings: OptimiserSettings & { threads: number },
) {
  const { weights, steps, classWeights } = JSON.parse(
    readFileSync(new URL(`fixtures/${fixture}.json`, import.meta.url), "utf8"),
  );
  const learner = await createLearner(network, { seed: 1, threads: settings.threads });
  expect([...learner.weights.keys()].sort()).toEqual(Object.keys(weights).sort());
  for (const [name, values] of learner.weights) values.set(weights[name]);
  expect(steps).toHaveLength(10);
  for (const [step, { examples, labels, loss, gradients }] of steps.entries()) {
    const found = await learner.evaluate({ examples: examples.map(exampleOf), labels, classWeights }, createRandom(1));
    expect(Math.abs(found.loss - loss), `loss at step ${step + 1}`).toBeLessThan(1e-4);
    for (const [name, { length }] of learner.weights) {
      const errors = denseGradient(found.gradients.get(name) as RowGradient, length).map((g, i) =>
        Math.abs(g - gradients[name][i]),
      );
      expect(Math.max(...errors), `gradient of ${name} at step ${step + 1}`).toBeLessThan(1e-4);
    }
    learner.apply(found, settings);
  }
  await learner.close();
}
