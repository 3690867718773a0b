/** A model is written so that it is right wherever it runs. These fit one to where it is about to run. */

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import {
  AttributeProto_AttributeType as AttributeType,
  type GraphProto,
  ModelProtoSchema,
  type NodeProto,
  NodeProtoSchema,
} from "onnx-buf";
import { elementCodes } from "./tensor.ts";

/**
 * The model with each `segmentSum` as a ScatterND. That moves whole rows, so it is many times faster, and on one thread
 * it gives the same bits. On several it races where indices repeat.
 */
export function forOneThread(onnx: Uint8Array): Uint8Array {
  const model = fromBinary(ModelProtoSchema, onnx);
  const nodes = model.graph?.node ?? [];
  const sums = nodes.filter(({ opType }) => opType === "ScatterElements");
  for (const sum of sums) {
    const place = nodes.findIndex(({ output }) => output[0] === sum.input[1]);
    const { input, output } = nodes[place];
    const to = { name: "to", type: AttributeType.INT, i: BigInt(elementCodes.int64) };
    nodes[place] = create(NodeProtoSchema, { opType: "Cast", input: [input[0]], output, attribute: [to] });
    sum.opType = "ScatterND";
  }
  return sums.length > 0 ? toBinary(ModelProtoSchema, model) : onnx;
}

function bodyNodes({ node }: GraphProto): NodeProto[] {
  return node.flatMap(({ attribute }) => attribute.flatMap(({ g }) => g?.node ?? []));
}

/** WebGPU has no loop operator, and would copy to and from the CPU at every step. So loops' nodes are named, to stay there. */
export function forGpu(onnx: Uint8Array): { onnx: Uint8Array; cpuNodes: string[] } {
  const model = fromBinary(ModelProtoSchema, process.env.ND ? forOneThread(onnx) : onnx);
  const nodes = model.graph && !process.env.LOOPS ? bodyNodes(model.graph) : [];
  for (const node of nodes) node.name = node.output[0];
  return { onnx: toBinary(ModelProtoSchema, model), cpuNodes: nodes.map(({ name }) => name) };
}
