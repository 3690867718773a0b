/** Cuts unlabelled source files into their functions. */

import type { ParsedFunction, ParseStatus } from "../../code/syntax.ts";
import type { Material } from "../item.ts";
import { codeOf } from "../labels/programs.ts";
import { createAnalyser } from "../labels/unit.ts";

export interface FoundFunction extends Omit<ParsedFunction, "node"> {
  code: string;
}

export interface CutFile {
  path: string;
  parse: ParseStatus;
  refused?: string;
  functions: FoundFunction[];
}

export async function cutFiles({ items }: { items: Material[]; options: object }): Promise<CutFile[]> {
  const analyse = createAnalyser();
  const cut: CutFile[] = [];
  for (const source of items.flatMap((item) => (item.kind === "program" ? item.files : []))) {
    const program = await analyse([source]);
    const [{ path, parse, refused }] = program.files;
    const functions = program.functions.map((fn) => {
      const { node: _, ...facts } = fn.parsed;
      return { ...facts, code: codeOf(fn) };
    });
    cut.push({ path, parse, refused, functions });
  }
  return cut;
}
