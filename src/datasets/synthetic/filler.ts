/** The harmless statements around a flaw. They set how complex a synthetic function is. */

import { pick, type Random, randomIndex } from "../../base/random.ts";

export interface Scope {
  random: Random;
  /** Picks from the start of a list: the lower the diversity, the fewer of its items are ever chosen. */
  choose: <T>(items: readonly T[]) => T;
  complexity: number;
  /** Integer variables, globals included. */
  integers: string[];
  text: string;
  callee: () => string;
  fail: () => string;
}

const constants = [1, 2, 4, 8, 3, 16, 10, 5, 7, 32, 100, 12, 255, 60, 24, 1000];
const counters = ["i", "j", "k"];

function variable(scope: Scope): string {
  return pick(scope.random, scope.integers);
}

function constant(scope: Scope): number {
  return scope.choose(constants);
}

function operand(scope: Scope): string | number {
  return scope.random() < 0.5 ? variable(scope) : constant(scope);
}

const simpleStatements: ((scope: Scope) => string)[] = [
  (s) => `${variable(s)} = ${variable(s)} ${s.choose(["+", "-", "&", "|", "^"])} ${operand(s)};`,
  (s) => `${s.callee()}(${variable(s)});`,
  (s) => `${variable(s)} ${s.choose(["+=", "-=", "|=", "&=", "^="])} ${operand(s)};`,
  (s) => `${variable(s)} = ${s.callee()}(${s.text}, ${operand(s)});`,
  (s) => `${variable(s)}${s.choose(["++", "--"])};`,
  (s) => `${variable(s)} = ${s.callee()}();`,
  (s) => `printf("%d\\n", ${variable(s)});`,
  (s) => `${variable(s)} = ${variable(s)} ${s.choose(["/", "%"])} ${constant(s)};`,
  (s) => `${variable(s)} = abs(${variable(s)} - ${operand(s)});`,
  (s) => `fprintf(stderr, "%s: %d\\n", ${s.text}, ${variable(s)});`,
  (s) => `${variable(s)} = (${variable(s)} >> ${s.choose([1, 2, 4, 8])}) & ${constant(s)};`,
  (s) => `${variable(s)} = toupper(*${s.text});`,
];

function comparison(scope: Scope): string {
  return `${variable(scope)} ${scope.choose([">", "==", "!=", "<", "&", ">="])} ${constant(scope)}`;
}

function condition(scope: Scope): string {
  if (scope.random() >= 0.3 * scope.complexity) return comparison(scope);
  return `${comparison(scope)} ${scope.choose(["&&", "||"])} ${comparison(scope)}`;
}

function body(scope: Scope, depth: number): string[] {
  return filler(scope, scope.random() < 0.4 * scope.complexity ? 2 : 1, depth + 1);
}

/** A second way out of a loop is what raises essential complexity. */
function loopBody(scope: Scope, depth: number): string[] {
  const lines = body(scope, depth);
  if (scope.random() >= 0.8 * scope.complexity) return lines;
  return [...lines, `if (${comparison(scope)}) {`, scope.choose(["break;", scope.fail()]), "}"];
}

const compoundStatements: ((scope: Scope, depth: number) => string[])[] = [
  (s, depth) => [`if (${condition(s)}) {`, ...body(s, depth), "}"],
  (s, depth) => {
    const i = counters[depth];
    return [`for (int ${i} = 0; ${i} < ${constant(s) + 1}; ${i}++) {`, ...loopBody(s, depth), "}"];
  },
  (s) => [`if (${condition(s)}) {`, s.fail(), "}"],
  (s, depth) => [`if (${condition(s)}) {`, ...body(s, depth), "} else {", ...body(s, depth), "}"],
  (s, depth) => [`while (${s.callee()}(${variable(s)})) {`, ...loopBody(s, depth), "}"],
  (s, depth) => {
    const first = randomIndex(s.random, 4);
    const cases = [`case ${first}:`, `case ${first + 1}:`, "default:"];
    return [`switch (${variable(s)}) {`, ...cases.flatMap((label) => [label, ...body(s, depth + 1), "break;"]), "}"];
  },
  (s, depth) => ["do {", ...loopBody(s, depth), `} while (${s.callee()}());`],
];

/** `count` statements, one line to an item, not indented. */
export function filler(scope: Scope, count: number, depth = 0): string[] {
  return Array.from({ length: count }, () => {
    const compound = depth < counters.length && scope.random() < (0.1 + 0.65 * scope.complexity) / (1 + 1.5 * depth);
    return compound ? scope.choose(compoundStatements)(scope, depth) : [scope.choose(simpleStatements)(scope)];
  }).flat();
}
