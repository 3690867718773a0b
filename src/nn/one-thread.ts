/** A model is written to be right on any number of threads. On one, it can be made faster. */

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { AttributeProto_AttributeType as AttributeType, ModelProtoSchema, NodeProtoSchema } from "onnx-buf";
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
