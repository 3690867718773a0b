/** Seeded synthetic datasets of C functions with known flaws, for the demo and the tests. */

import { digest } from "../../base/hash.ts";
import { createRandom, pick, randomIndex } from "../../base/random.ts";
import type { Sample } from "../sample.ts";
import { type FlawKind, flawKinds, flaws } from "./flaws.ts";
import { writeFunction } from "./function.ts";
import { type StyleName, styles } from "./styles.ts";

export interface GeneratorOptions {
  /** Number of samples. */
  size: number;
  seed?: number;
  /** From 0 to 1: length, branches, loops, early exits, calls and globals. Default 0.3. */
  complexity?: number;
  /** From 0 to 1: how many names, constants, statement forms and forms of each flaw occur. Default 0.5. */
  diversity?: number;
  /** Default 0.5. */
  vulnerableShare?: number;
  /** The share of vulnerable samples that are followed by their fix, as far as the safe ones reach. Default 0.5. */
  pairedShare?: number;
  flaws?: readonly FlawKind[];
  style?: StyleName;
  /** Starts every id. Datasets of different names are drawn independently. */
  name?: string;
}

export function generateSamples(options: GeneratorOptions): Sample[] {
  const { size, seed = 1, name = "synthetic", complexity = 0.3, diversity = 0.5 } = options;
  const { vulnerableShare = 0.5, pairedShare = 0.5, flaws: kinds = flawKinds } = options;
  const style = styles[options.style ?? "systems"];
  const random = createRandom(seed, "synthetic", name);
  const vulnerable = Math.round(size * vulnerableShare);
  const pairs = Math.min(Math.round(vulnerable * pairedShare), size - vulnerable);
  const left = { pair: pairs, vulnerable: vulnerable - pairs, safe: size - vulnerable - pairs };

  const samples: Sample[] = [];
  const nextId = (): string => `${name}-${samples.length + 1}`;
  while (samples.length < size) {
    const drawn = randomIndex(random, left.pair + left.vulnerable + left.safe);
    const shape = drawn < left.pair ? "pair" : drawn < left.pair + left.vulnerable ? "vulnerable" : "safe";
    left[shape]--;
    const kind = pick(random, kinds);
    const versions = writeFunction(random, kind, { complexity, diversity, style });
    const provenance = {
      group: nextId(),
      ...(shape === "pair" && { pair: nextId() }),
      commit: digest(String(seed), nextId()).slice(0, 12),
      cwe: [flaws[kind].cwe],
      project: pick(random, style.projects),
      date: new Date(Date.UTC(2015, 0, 1 + randomIndex(random, 3650))).toISOString().slice(0, 10),
    };
    if (shape !== "safe") {
      samples.push({ id: nextId(), code: versions.vulnerable, label: 1, flawLines: versions.flawLines, ...provenance });
    }
    if (shape !== "vulnerable") samples.push({ id: nextId(), code: versions.safe, label: 0, ...provenance });
  }
  return samples;
}

export interface SyntheticDataset {
  name: string;
  samples: Sample[];
}

/**
 * Three training sets, and an outside set from another code base. Like a narrow test suite, `simple` holds only some of
 * the flaws, each in one form, so a detector does well on it and learns little that carries over.
 */
export function demoDatasets(seed = 1): { train: SyntheticDataset[]; outside: SyntheticDataset } {
  const dataset = (name: string, options: Partial<GeneratorOptions>): SyntheticDataset => ({
    name,
    samples: generateSamples({ size: 500, seed, name, ...options }),
  });
  return {
    train: [
      dataset("simple", { complexity: 0, diversity: 0.05, flaws: ["overflow", "off-by-one", "use-after-free"] }),
      dataset("varied", { complexity: 0.2, diversity: 1 }),
      dataset("complex", { complexity: 0.6, diversity: 0.5 }),
    ],
    outside: dataset("outside", { size: 400, complexity: 0.4, diversity: 1, style: "application" }),
  };
}
