/** Writes symbolic tensors as an ONNX model. Only what the outputs depend on is written. */

import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  type GraphProtoSchema,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";
import { range } from "../base/collections.ts";
import { type Attributes, type Body, type Elements, elementCodes, type Tensor, type Writer } from "./tensor.ts";

type Graph = MessageInitShape<typeof GraphProtoSchema>;
type Node = MessageInitShape<typeof NodeProtoSchema>;
type ValueInfo = MessageInitShape<typeof ValueInfoProtoSchema>;
type Initializer = MessageInitShape<typeof TensorProtoSchema>;

const irVersion = 8n;
const operatorSet = 18n;

/** What a graph shares with the loop bodies inside it. */
interface Document {
  freshName: () => string;
  inputs: Map<string, Tensor>;
  constants: Initializer[];
}

function valueInfo(name: string, { shape, type }: Tensor): ValueInfo {
  const dim = shape.map((size) => ({
    value:
      typeof size === "number"
        ? { case: "dimValue" as const, value: BigInt(size) }
        : { case: "dimParam" as const, value: size },
  }));
  return { name, type: { value: { case: "tensorType", value: { elemType: elementCodes[type], shape: { dim } } } } };
}

function initializer(name: string, { shape, type }: Tensor, data: Elements): Initializer {
  const rawData = new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
  return { name, dims: shape.map(BigInt), dataType: elementCodes[type], rawData };
}

/** A writer that appends to `nodes`. `names` holds the tensors that are already in scope. */
function createWriter(document: Document, nodes: Node[], names: Map<Tensor, string>): Writer {
  const attribute = ([name, value]: [string, Attributes[string]]): MessageInitShape<typeof AttributeProtoSchema> => {
    if (typeof value === "number") return { name, type: AttributeType.INT, i: BigInt(value) };
    if (typeof value === "string") return { name, type: AttributeType.STRING, s: Buffer.from(value) };
    if ("results" in value) return { name, type: AttributeType.GRAPH, g: writeBody(document, value, new Map(names)) };
    return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  };
  const writer: Writer = {
    node(opType, input, attributes = {}, outputs = 1) {
      const output = range(outputs).map(document.freshName);
      nodes.push({ opType, input, output, attribute: Object.entries(attributes).map(attribute) });
      return output;
    },
    nameOf(tensor) {
      const known = names.get(tensor);
      if (known) return known;
      const { operation, data, input } = tensor;
      if (operation) {
        for (const [i, name] of operation.write(writer).entries()) names.set(operation.outputs[i], name);
        return writer.nameOf(tensor);
      }
      const name = input ?? document.freshName();
      if (data) document.constants.push(initializer(name, tensor, data));
      else document.inputs.set(name, tensor);
      names.set(tensor, name);
      return name;
    },
  };
  return writer;
}

function writeBody(document: Document, { variables, results }: Body, names: Map<Tensor, string>): Graph {
  const input = variables.map((variable) => {
    const name = document.freshName();
    names.set(variable, name);
    return valueInfo(name, variable);
  });
  const node: Node[] = [];
  const writer = createWriter(document, node, names);
  // Each result must come from a node of its own in the body.
  const taken = new Set(names.values());
  const output = results.map((result) => {
    const name = writer.nameOf(result);
    const own = taken.has(name) ? writer.node("Identity", [name])[0] : name;
    taken.add(name);
    return valueInfo(own, result);
  });
  return { name: document.freshName(), input, node, output };
}

/** A model that computes the named outputs. */
export function toOnnx(outputs: Record<string, Tensor>): Uint8Array {
  let count = 0;
  const document: Document = { freshName: () => `_${count++}`, inputs: new Map(), constants: [] };
  const node: Node[] = [];
  const writer = createWriter(document, node, new Map());
  const output = Object.entries(outputs).map(([name, tensor]) => {
    node.push({ opType: "Identity", input: [writer.nameOf(tensor)], output: [name] });
    return valueInfo(name, tensor);
  });
  const input = [...document.inputs].map(([name, tensor]) => valueInfo(name, tensor));
  const model = create(ModelProtoSchema, {
    irVersion,
    producerName: "vulnassay",
    opsetImport: [{ domain: "", version: operatorSet }],
    graph: { name: "vulnassay", input, initializer: document.constants, node, output },
  });
  return toBinary(ModelProtoSchema, model);
}
