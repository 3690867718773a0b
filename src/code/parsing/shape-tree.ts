/** The tree of a shape, as one array of numbers. Tens of thousands are kept, and as objects they would burden the heap. */

import { memoised } from "../flow/procedure.ts";
import { interned } from "../keywords.ts";
import type { SyntaxNode } from "../syntax.ts";

/** A node whose `first` and `last` count the words of a shape. */
export type ShapeNode = SyntaxNode;

/** A row of cells for each node, breadth first. A node is the index of its row, and 0 is above the outermost. */
export type ShapeTree = Int32Array;

/** The places in a row. `type` and `field` index `names`; `children` is the first child, and the others follow it. */
export const cell = { type: 0, field: 1, first: 2, last: 3, children: 4, childCount: 5 } as const;
export const rowLength = 6;

/** The grammars' types and fields that have been met. */
export const names: string[] = [];
const numberOf = memoised((name: string) => names.push(interned(name)) - 1);

export function shapeTreeOf(outermost: ShapeNode[]): ShapeTree {
  const nodes: ShapeNode[] = [{ type: "", field: undefined, first: 0, last: 0, children: outermost }];
  const cells: number[] = [];
  for (const { type, field, first, last, children } of nodes) {
    cells.push(numberOf(type), field ? numberOf(field) : -1, first, last, nodes.length * rowLength, children.length);
    for (const child of children) nodes.push(child);
  }
  return new Int32Array(cells);
}
