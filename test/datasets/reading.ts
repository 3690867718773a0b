import { join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";
import type { Columns, Item } from "../../src/datasets/item.ts";
import { readItems } from "../../src/datasets/read.ts";
import { scratch } from "../scratch.ts";

export type Files = Record<string, string | Uint8Array>;

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** The items of a dataset, by kind. */
export async function readPaths(paths: string[], columns?: Columns) {
  const items: Item[] = await collect(readItems({ name: "data", paths, columns }));
  return {
    samples: items.flatMap((item) => (item.kind === "sample" ? [item.sample] : [])),
    pairs: items.filter((item) => item.kind === "pair"),
    programs: items.filter((item) => item.kind === "program"),
    drops: items.filter((item) => item.kind === "drop"),
    notes: items.flatMap((item) => (item.kind === "note" ? [item.note] : [])),
  };
}

export function readFolder(files: Files, columns?: Columns) {
  return readPaths([scratch(files)], columns);
}

export function readFile(name: string, content: string | Uint8Array, columns?: Columns) {
  return readPaths([join(scratch({ [name]: content }), name)], columns);
}

export function jsonLines(...rows: unknown[]) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** A zip archive. Unlike a zip library, this writes any name and any declared size. */
export function zipOf(files: Files, declaredSize?: number) {
  const [bodies, directory]: Buffer[][] = [[], []];
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), deflateRawSync(content)];
    const sizes = words(crc32(content), data.length, declaredSize ?? Buffer.byteLength(content), name.length);
    const common = Buffer.concat([Buffer.from([20, 0, 0, 0, 8, 0, 0, 0, 0, 0]), sizes]);
    const offset = Buffer.concat(bodies).length;
    directory.push(words(0x02014b50), Buffer.from([20, 0]), common, Buffer.alloc(10), words(offset), name);
    bodies.push(words(0x04034b50), common, name, data);
  }
  const [body, index] = [Buffer.concat(bodies), Buffer.concat(directory)];
  const end = words(0x06054b50, 0, Object.keys(files).length * 0x10001, index.length, body.length);
  return Buffer.concat([body, index, end, Buffer.alloc(2)]);
}
