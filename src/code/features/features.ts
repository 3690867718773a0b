/** The code features of one function. */

import type { Features } from "../analysis.ts";
import type { Variable } from "../flow/accesses.ts";
import type { ControlFlow } from "../flow/control-flow.ts";
import { field, looksLikeConstant, readDeclarator, wordsOf } from "../flow/nodes.ts";
import { isLibraryName } from "../sensitive-calls.ts";
import type { ParsedFile, ParsedFunction } from "../syntax.ts";
import { cyclomaticComplexity } from "./cyclomatic.ts";
import { essentialComplexity } from "./essential.ts";

/** What the rest of the program tells about a function. */
export interface Surroundings {
  callers: number;
  /** Whether a name is a global variable; undefined if the program does not declare it. */
  isVariable: (name: string) => boolean | undefined;
}

function codeLinesOf({ tokens }: ParsedFile, { node }: ParsedFunction): number {
  let count = 1;
  for (let i = node.first + 1; i <= node.last; i++) if (tokens[i].line !== tokens[i - 1].line) count++;
  return count;
}

/** With no return type to go by, as under a macro head, the `return` statements tell. */
function returnsValue(file: ParsedFile, { node }: ParsedFunction, { nodes }: ControlFlow): boolean {
  const type = field(node, "type");
  const declarator = field(node, "declarator");
  if (!type || !declarator) return nodes.some(({ kind, first, last }) => kind === "return" && last - first > 1);
  const head = wordsOf(file, { first: node.first, last: declarator.first - 1 });
  return !head.includes("void") || readDeclarator(declarator).pointer;
}

/**
 * Whether a function uses types or macros of its own project. A name that it only reads, and that nothing declares, may
 * then be an enumerator, a callback or a macro as well as a global, and Understand counts none that it cannot resolve.
 */
function needsHeaders({ references, variables }: ControlFlow, callees: Set<string>): boolean {
  const isOwnMacro = (name: string): boolean => looksLikeConstant(name) && !isLibraryName(name);
  return (
    variables.some(({ storage, name }) => storage === "global" && isOwnMacro(name)) ||
    [...callees].some(isOwnMacro) ||
    ![...references.types].every(isLibraryName)
  );
}

function isOutput({ storage, isSet }: Variable): boolean {
  return isSet && storage !== "local";
}

export function countFeatures(
  file: ParsedFile,
  parsed: ParsedFunction,
  flow: ControlFlow,
  surroundings: Surroundings,
): Features {
  const { membersRead, membersSet } = flow.references;
  const callees = new Set<string>();
  for (const { calls } of flow.nodes) for (const { name } of calls) callees.add(name);
  callees.delete(parsed.name);
  const guessesGlobals = parsed.name.includes("::") || !needsHeaders(flow, callees);
  const isInput = ({ storage, name, isRead, isSet }: Variable): boolean => {
    if (!isRead || storage !== "global") return isRead && storage === "parameter";
    return surroundings.isVariable(name) ?? (isSet || (guessesGlobals && !looksLikeConstant(name)));
  };
  const cyclomatic = cyclomaticComplexity(file, parsed.node);
  return {
    cyclomatic: cyclomatic.plain,
    strictCyclomatic: cyclomatic.strict,
    essential: cyclomatic.plain < 3 ? 1 : essentialComplexity(file, parsed.node),
    lines: parsed.endLine - parsed.startLine + 1,
    codeLines: codeLinesOf(file, parsed),
    countInput: surroundings.callers + flow.variables.filter(isInput).length + membersRead.size,
    countOutput:
      callees.size +
      flow.variables.filter(isOutput).length +
      membersSet.size +
      Number(returnsValue(file, parsed, flow)),
  };
}
