/** A word2vec as a JSON file, so that later runs can measure in the same space. */

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { saveFile } from "../base/files.ts";
import type { Word2vec } from "./word2vec.ts";

const header = { format: "vulnassay-word2vec", formatVersion: 1 } as const;

/** `vectors` is the row-major matrix as 32-bit floats, in base64. */
const schema = z
  .object({
    format: z.literal(header.format),
    formatVersion: z.literal(header.formatVersion),
    view: z.enum(["tokens", "renamed"]),
    vocabulary: z.array(z.string()),
    dimensions: z.int().positive(),
    vectors: z.string().transform((text) => Buffer.from(text, "base64")),
  })
  .refine(({ vocabulary, dimensions, vectors }) => vectors.length === 4 * vocabulary.length * dimensions);

/** Replaces only an earlier word2vec. */
export async function saveWord2vec(
  path: string,
  { view, vocabulary, vectors: { columns, data } }: Word2vec,
): Promise<void> {
  if (existsSync(path)) {
    await loadWord2vec(path).catch(() => {
      throw new InputError(`${path} exists and is no saved word2vec. Choose another name.`);
    });
  }
  const vectors = Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("base64");
  await saveFile(path, JSON.stringify({ ...header, view, vocabulary, dimensions: columns, vectors }));
}

export async function loadWord2vec(path: string): Promise<Word2vec> {
  try {
    const { view, vocabulary, dimensions, vectors } = schema.parse(JSON.parse(await readFile(path, "utf8")));
    const data = new Float32Array(Uint8Array.from(vectors).buffer);
    return { view, vocabulary, vectors: { rows: vocabulary.length, columns: dimensions, data } };
  } catch {
    throw new InputError(`${path} is missing, damaged or no saved word2vec. Write one with --save-word2vec.`);
  }
}
