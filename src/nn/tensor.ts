/** Symbolic tensors. Building one computes nothing: it records an operation, to be differentiated and written as ONNX. */

/** A size, or the name of one that is known only at run time. Equal names promise equal sizes. */
export type Dimension = number | string;
export type Shape = readonly Dimension[];

/** The element types, by their numbers in ONNX. */
export const elementCodes = { float32: 1, int32: 6, int64: 7, bool: 9 } as const;
export type ElementType = keyof typeof elementCodes;
export type Elements = Float32Array | Int32Array | BigInt64Array;

export interface Tensor {
  shape: Shape;
  type: ElementType;
  /** A tensor is the result of an operation, a named input, a constant, or (with none of these) a loop's variable. */
  operation?: Operation;
  input?: string;
  data?: Elements;
}

/** A term of the loss's gradient with respect to a tensor, which may be any that the operation depends on. */
export type Contribution = [of: Tensor, gradient: Tensor];

export interface Operation {
  inputs: Tensor[];
  outputs: Tensor[];
  /** Writes the ONNX nodes, and gives the outputs' names. */
  write: (writer: Writer) => string[];
  /** The chain rule, given the gradient `dy` of the output `y`. Absent where no gradient flows. */
  gradient?: (dy: Tensor, y: Tensor, wanted: (input: Tensor) => boolean) => Contribution[];
  /** The sum of this operation's results over a loop's steps, as one operation on the stacks of its inputs. */
  sumOverSteps?: (stack: (input: Tensor) => Tensor) => Tensor;
}

/** A loop's body: a graph from variables to results, which may read the tensors around it. */
export interface Body {
  variables: Tensor[];
  results: Tensor[];
}

/** Numbers are integers. */
export type Attributes = Record<string, number | readonly number[] | string | Body>;

export interface Writer {
  nameOf: (tensor: Tensor) => string;
  node: (type: string, inputs: string[], attributes?: Attributes, outputs?: number) => string[];
}

export function input(name: string, shape: Shape, type: "float32" | "int32" = "float32"): Tensor {
  return { shape, type, input: name };
}

export function constant(data: Float32Array | Int32Array, shape: readonly number[]): Tensor {
  return { shape, type: data instanceof Float32Array ? "float32" : "int32", data };
}

export function scalar(value: number): Tensor {
  return constant(Float32Array.of(value), []);
}

/** ONNX takes axes, sizes and bounds as 64-bit integers. */
export function integers(values: number | readonly number[]): Tensor {
  const data = BigInt64Array.from([values].flat(), BigInt);
  return { shape: typeof values === "number" ? [] : [values.length], type: "int64", data };
}

interface OperatorOptions extends Partial<Pick<Operation, "write" | "gradient" | "sumOverSteps">> {
  attributes?: Attributes;
  /** Default: the first input's. */
  type?: ElementType;
}

/** Applies the ONNX operator `name`, whose one result has the given shape. */
export function operator(name: string, inputs: Tensor[], shape: Shape, options: OperatorOptions = {}): Tensor {
  const { attributes, type = inputs[0].type, ...rules } = options;
  const result: Tensor = { shape, type };
  result.operation = {
    inputs,
    outputs: [result],
    write: (writer) => writer.node(name, inputs.map(writer.nameOf), attributes),
    ...rules,
  };
  return result;
}

/** The size of the last axis, which must be fixed. */
export function widthOf({ shape }: Tensor): number {
  const width = shape.at(-1);
  if (typeof width !== "number") throw new Error(`The last axis of [${shape}] has no fixed size`);
  return width;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, dimension) => size * dimension, 1);
}
