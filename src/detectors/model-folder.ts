/** A model as a folder that needs nothing else: model.onnx and model.json. */

import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../base/errors.ts";
import { saveFile } from "../base/files.ts";
import { version } from "../base/paths.ts";
import { presets } from "../base/presets.ts";
import type { Scores } from "../stats/scores.ts";
import type { Model } from "./model.ts";
import { detectorNames } from "./names.ts";
import { referenceSchema } from "./reference.ts";
import { detectors } from "./registry.ts";

const format = "vulnassay-model";
const formatVersion = 1;
const files = { graph: "model.onnx", manifest: "model.json" };

const headerSchema = z.looseObject({ format: z.literal(format), formatVersion: z.int().positive() });

const rate = z.number().nullable();
const scoresSchema: z.ZodType<Scores> = z.looseObject({
  samples: z.int(),
  accuracy: rate,
  precision: z.number(),
  recall: rate,
  f1: z.number(),
  mcc: z.number(),
  auc: rate,
  prAuc: rate,
  flagged: rate,
});

const modelSchema = z.object({
  detector: z.enum(detectorNames),
  options: z.object({
    preset: z.enum(presets),
    seed: z.number(),
    granularity: z.enum(["function", "slice"]),
    epochs: z.int().optional(),
  }),
  trainedOn: z.object({ name: z.string().optional(), fingerprint: z.string(), samples: z.int(), vulnerable: z.int() }),
  threshold: z.number().min(0).max(1),
  sliceThreshold: z.number().min(0).max(1).optional(),
  validation: scoresSchema,
  test: scoresSchema.optional(),
  reference: referenceSchema.optional(),
  history: z.array(z.object({ epoch: z.int(), loss: z.number(), merit: z.number() })),
  sha256: z.object({ onnx: z.string(), vocabulary: z.string() }),
  vocabulary: z.unknown(),
});

function checksumsOf({ onnx, vocabulary }: Pick<Model, "onnx" | "vocabulary">): { onnx: string; vocabulary: string } {
  const sha256 = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");
  return { onnx: sha256(onnx), vocabulary: sha256(JSON.stringify(vocabulary ?? null)) };
}

async function readManifest(folder: string): Promise<z.infer<typeof headerSchema>> {
  const text = await readFile(join(folder, files.manifest), "utf8").catch(() => {
    throw new InputError(`${folder} has no readable ${files.manifest}. Give a folder that "vulnassay train" wrote.`);
  });
  try {
    return headerSchema.parse(JSON.parse(text));
  } catch {
    throw damaged(folder, `${files.manifest} is not a vulnassay model's`);
  }
}

function damaged(folder: string, cause: string): InputError {
  return new InputError(`The model in ${folder} is damaged: ${cause}. Copy it afresh, or train it again.`);
}

/** Throws unless saving would destroy nothing but an earlier model. Call it before training, to fail early. */
export async function checkModelFolder(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException): string[] => {
    if (error.code === "ENOENT") return [];
    throw new InputError(`Cannot save a model in ${folder} (${messageOf(error)}). Choose another folder.`);
  });
  if (names.length === 0) return;
  await readManifest(folder).catch(() => {
    throw new InputError(`${folder} holds files that are not a model's. Choose a new or empty folder.`);
  });
}

export async function saveModel(model: Model, folder: string): Promise<void> {
  await checkModelFolder(folder);
  const { onnx, vocabulary, ...facts } = model;
  const manifest = { format, formatVersion, writtenBy: version, ...facts, sha256: checksumsOf(model), vocabulary };
  // The manifest goes first: it marks the folder as one that a second attempt may write to.
  await saveFile(join(folder, files.manifest), `${JSON.stringify(manifest, null, 1)}\n`);
  await saveFile(join(folder, files.graph), onnx);
}

export async function loadModel(folder: string): Promise<Model> {
  const manifest = await readManifest(folder);
  if (manifest.formatVersion > formatVersion) {
    throw new InputError(
      `The model in ${folder} has format ${manifest.formatVersion}, and vulnassay ${version} reads up to ${formatVersion}. Upgrade vulnassay.`,
    );
  }
  const parsed = modelSchema.safeParse(manifest);
  if (!parsed.success)
    throw damaged(folder, `${files.manifest} has no valid "${parsed.error.issues[0].path.join(".")}"`);
  const onnx = await readFile(join(folder, files.graph)).catch(() => {
    throw damaged(folder, `${files.graph} cannot be read`);
  });
  const { sha256, ...facts } = parsed.data;
  const model = { ...facts, onnx: new Uint8Array(onnx) };
  const found = checksumsOf(model);
  if (found.onnx !== sha256.onnx) throw damaged(folder, `${files.graph} does not match its checksum`);
  if (
    found.vocabulary !== sha256.vocabulary ||
    !detectors[model.detector].vocabularySchema.safeParse(model.vocabulary).success
  ) {
    throw damaged(folder, "its vocabulary has been changed");
  }
  return model;
}
