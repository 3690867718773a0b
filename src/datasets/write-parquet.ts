/** Samples as Parquet. Every file has every column, so the splits of a dataset share one schema. */

import { fileWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Sample } from "./sample.ts";

/** A column's subtree in preorder, without the name of its root. */
type Shape = [Omit<SchemaElement, "name">, ...SchemaElement[]];

const text = { type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" } as const;
const integer = { type: "INT32", repetition_type: "OPTIONAL" } as const;

function listOf(element: Shape[0]): Shape {
  return [
    { converted_type: "LIST", repetition_type: "OPTIONAL", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", ...element },
  ];
}

const shapes: Record<keyof Sample, Shape> = {
  id: [text],
  code: [text],
  label: [integer],
  flawLines: listOf(integer),
  flawLinesInferred: [{ type: "BOOLEAN", repetition_type: "OPTIONAL" }],
  group: [text],
  pair: [text],
  commit: [text],
  cve: [text],
  cwe: listOf(text),
  project: [text],
  date: [text],
  split: [text],
  part: [text],
  slice: [
    { repetition_type: "OPTIONAL", num_children: 3 },
    { name: "kind", ...text },
    { name: "anchor", ...text },
    { name: "line", ...integer },
  ],
};

const names = Object.keys(shapes) as (keyof Sample)[];

const schema: SchemaElement[] = [
  { name: "root", num_children: names.length },
  ...Object.entries(shapes).flatMap(([name, [root, ...inner]]) => [{ name, ...root }, ...inner]),
];

/** One row group for each batch. */
export async function writeParquet(path: string, batches: AsyncIterable<Sample[]>): Promise<void> {
  const writer = new ParquetWriter({ writer: fileWriter(path), schema, statistics: false });
  for await (const batch of batches) {
    const columnData = names.map((name) => ({ name, data: batch.map((sample) => sample[name] ?? null) }));
    await writer.write({ columnData, rowGroupSize: batch.length });
  }
  await writer.finish();
}
