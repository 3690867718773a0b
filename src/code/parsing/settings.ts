/** The places in a file where a fragment can stand. */

import type { Setting } from "./grammars.ts";

function setting(frame: string, parents: string, several = false): Setting {
  const [before, after] = frame.split("…");
  return { before, after, parents: parents.split(" "), several };
}

export const settings = {
  definition: setting("…", "translation_unit"),
  member: setting("struct a{…};", "field_declaration_list"),
  statement: setting("{…}", "compound_statement"),
  /** A statement with no semicolon. */
  openStatement: setting(
    "{…;}",
    "expression_statement return_statement goto_statement break_statement continue_statement",
    true,
  ),
  /** A keyword and its parentheses. */
  control: setting("{…;}", "if_statement while_statement for_statement for_range_loop", true),
  switch: setting("{…{}}", "switch_statement", true),
  expression: setting("return …;", "return_statement"),
  type: setting("return _Generic(0,…:0);", "generic_expression"),
  parameter: setting("void a(…);", "parameter_list"),
  initialiser: setting("int a={…};", "initializer_list"),
  enumerator: setting("enum{…};", "enumerator_list"),
  /** A return type and the name after it. */
  name: setting("…;", "declaration", true),
  head: setting("…{}", "function_definition", true),
  untypedHead: setting("int …{}", "function_definition", true),
  methodHead: setting("struct a{…{}};", "function_definition", true),
};
