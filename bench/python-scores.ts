/**
 * Whether Python's onnxruntime gives a saved token model's scores, from its folder and the tokens alone.
 * Usage: tsx bench/python-scores.ts DATA_FOLDER
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { subset } from "#dist/datasets/corpus.js";
import { loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { splitCorpus } from "#dist/datasets/splits.js";
import { scoreSamples, trainModel } from "#dist/detectors/model.js";
import { saveModel } from "#dist/detectors/model-folder.js";
import { tokensSeen } from "#dist/detectors/passages.js";

const corpus = await loadCorpus(parseDataset(join(process.argv[2], "devign", "valid.jsonl")), { limit: 600 });
const split = splitCorpus(corpus, { seed: 1 });
const [train, validation, test] = [split.train, split.validation, split.test].map((rows) => subset(corpus, rows));
const script = fileURLToPath(new URL("peers/score-tokens.py", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "vulnassay-bench-"));

try {
  for (const [detector, view] of [
    ["bgru", "tokens"],
    ["vuldeepecker", "renamed"],
    ["sysevr", "renamed"],
  ] as const) {
    const model = await trainModel(
      detector,
      { train, validation },
      { preset: "standard", seed: 1, epochs: 1, threads: 1 },
    );
    await saveModel(model, folder);
    const input = JSON.stringify(
      test.entries.map((entry) => Array.from(tokensSeen(entry, view), (id) => test.words[id])),
    );
    const theirs = JSON.parse(
      execFileSync(process.env.PYTHON ?? "python3", [script, folder], { input, encoding: "utf8" }),
    );
    const gaps = (await scoreSamples(model, test)).map((score, i) => Math.abs(score - theirs[i]));
    console.log(`${detector}: largest difference in ${gaps.length} scores: ${Math.max(...gaps).toExponential(1)}`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
