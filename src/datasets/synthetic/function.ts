/** Writes one synthetic C function, in a vulnerable and a safe version. */

import { distinct } from "../../base/collections.ts";
import { pick, type Random, randomIndex, shuffled } from "../../base/random.ts";
import { filler, type Scope } from "./filler.ts";
import { type FlawKind, flaws, type Line } from "./flaws.ts";
import type { Style } from "./styles.ts";

export interface Recipe {
  complexity: number;
  diversity: number;
  style: Style;
}

export interface Versions {
  vulnerable: string;
  safe: string;
  flawLines: number[];
}

export function writeFunction(random: Random, kind: FlawKind, { complexity, diversity, style }: Recipe): Versions {
  const choose = <T>(items: readonly T[]): T =>
    items[randomIndex(random, Math.ceil(items.length * (0.25 + 0.75 * diversity)))];
  /** From 0 up to a number that grows from `least` to `most` with complexity. */
  const upTo = (least: number, most: number): number => randomIndex(random, 1 + least + (most - least) * complexity);
  const several = (names: string[], count: number): string[] =>
    distinct(Array.from({ length: count }, () => choose(names)));
  const callee = (): string => style.join(choose(style.verbs), choose(style.nouns));
  const fail = (): string => `return ${choose(style.errors)};`;

  const own = several(style.integers, 2 + upTo(1, 4));
  const inputs = own.slice(0, Math.ceil(own.length / 2));
  const integers = [...own, ...several(style.globals, upTo(0, 3))];
  const text = choose(style.texts);
  const scope: Scope = { random, choose, complexity, integers, text, callee, fail };
  const site = choose(flaws[kind].sites)({
    text,
    count: pick(random, own),
    buffer: choose(style.buffers),
    pointer: choose(style.pointers),
    length: choose(style.lengths),
    index: choose(["at", "idx", "used", "next"]),
    consume: callee(),
    size: choose([16, 32, 64, 128, 256, 20, 48, 80]),
    fail: fail(),
  });

  const statements = 2 + Math.round(3 * complexity) + upTo(1, 5);
  const before = randomIndex(random, statements + 1);
  const parameters = [`const char *${text}`, ...inputs.map((name) => `int ${name}`), ...(site.parameters ?? [])];
  const locals = own.slice(inputs.length).map((name) => `int ${name} = ${choose([0, 1, -1])};`);
  const lines: Line[] = [
    `${pick(random, ["", "static "])}int ${callee()}(${shuffled(random, parameters).join(", ")})`,
    "{",
    ...shuffled<Line>(random, [...locals, ...(site.declarations ?? [])]),
    "",
    ...filler(scope, before),
    ...site.statements,
    ...filler(scope, statements - before),
    `return ${pick(random, own)};`,
    "}",
  ];
  const version = (which: "vulnerable" | "safe"): string =>
    indent(
      lines.map((line) => (typeof line === "string" ? line : line[which])),
      style.indent,
    );
  return {
    vulnerable: version("vulnerable"),
    safe: version("safe"),
    flawLines: lines.flatMap((line, i) => (typeof line !== "string" && line.flaw ? [i + 1] : [])),
  };
}

function indent(lines: string[], unit: string): string {
  let depth = 0;
  const indented = lines.map((line) => {
    if (line.startsWith("}")) depth--;
    const text = line && unit.repeat(line.endsWith(":") ? depth - 1 : depth) + line;
    if (line.endsWith("{")) depth++;
    return text;
  });
  return indented.join("\n");
}
