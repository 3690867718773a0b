import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { completenessOf } from "../../src/code/completeness.ts";
import { lex } from "../../src/code/lexer.ts";

const words = (text: string) => lex(text).map((token) => token.text);
const directives = (text: string) => lex(text).flatMap((token) => (token.kind === "directive" ? [token.text] : []));

describe("tokens", () => {
  test.each([
    ["a+++b->c<<=d...e::f", ["a", "++", "+", "b", "->", "c", "<<=", "d", "...", "e", "::", "f"]],
    ["1'000'000 0x1p-3 .5e+2f 7ULL", ["1'000'000", "0x1p-3", ".5e+2f", "7ULL"]],
    [String.raw`L"a\"b" u8'x' '\'' "//"`, [String.raw`L"a\"b"`, "u8'x'", String.raw`'\''`, '"//"']],
    ['R"z(} )" /* )z" x', ['R"z(} )" /* )z"', "x"]],
    ["re\\\nturn größe", ["return", "größe"]],
    ["a // b \\\n c\nd", ["a", "// b \\\n c", "d"]],
    ['f("open;\ng(1);', ["f", "(", '"open;', "g", "(", "1", ")", ";"]],
    ["a /* open", ["a", "/* open"]],
    ["\uFEFFint\u00A0x", ["int", "x"]],
  ])("%j", (text, expected) => expect(words(text)).toEqual(expected));

  test("kinds", () => {
    const kinds = "directive comment keyword identifier punctuation number string character";
    expect(lex("#if A // why\nint x = 1 \"s\" 'c'").map((token) => token.kind)).toEqual(kinds.split(" "));
  });

  test.each(["\n", "\r\n", "\r"])("lines that end in %j", (end) => {
    const text = ["a /* x", "y */ b", "#define M \\", "  1", "c"].join(end);
    expect(lex(text, false).map((token) => token.line)).toEqual([1, 2, 3, 5]);
  });

  test("any text gives ordered tokens on the right lines", () => {
    const piece = fc.constantFrom(...'# if define " \' \\ \n \r /* */ // R"( ; : a 1 ( ) { }'.split(" "), " ", " ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
        const text = pieces.join("");
        let end = 0;
        for (const token of lex(text)) {
          expect(token.start).toBeGreaterThanOrEqual(end);
          expect(token.end).toBeGreaterThan(token.start);
          expect(token.line).toBe(text.slice(0, token.start).split(/\r\n|\r|\n/).length);
          end = token.end;
        }
        expect(end).toBeLessThanOrEqual(text.length);
      }),
      { numRuns: 500 },
    );
  });
});

describe("directives", () => {
  test("run over splices and comments", () => {
    const macro = "#define STEP(p) { /* two\nlines */ \\\n  ++p; }";
    expect(words(`${macro}\nx`)).toEqual([macro, "x"]);
    expect(words("#include <a//b.h>\nx")).toEqual(["#include <a//b.h>", "x"]);
  });

  test("run over a splice whose newline is doubled, only where all are", () => {
    expect(directives("a;\n\n#define M \\\n\n  1\n\nb;")).toEqual(["#define M \\\n\n  1"]);
    expect(directives("a;\nb;\n#define M \\\n\nc;\nd;")).toEqual(["#define M"]);
  });

  test.each([
    ["# ifdef WIDE", "n = 2 ;"],
    ["# if defined ( A ) && B > 2", "* p = 0 ;"],
    ["# if A", "( void ) p ;"],
    ['# line 9 "x.cnf"', "int n ;"],
    ["# include < sys / x . h >", "f ( ) ;"],
    ["# define TWICE ( v ) ( ( v ) * 2 )", "f ( ) ;"],
    ["# define ONCE ( v ) do {\n v ;\n }\n while ( 0 )", "f ( ) ;"],
    ["# define EMPTY", "n = 1 ;"],
    ["# pragma omp parallel for schedule ( static )", "for ( ;\n ;\n ) ;"],
  ])("end by their grammar in spaced-out text: %j", (directive, code) => {
    expect(directives(`case 1 : ${directive} ${code}\n # endif }`)).toEqual([directive, "# endif"]);
  });
});

test("spaced-out text has its `::` and its broken literals put back together", () => {
  expect(words("a : : b ( \"x;\n y\" , ';\n' ) ;")).toEqual(["a", "::", "b", "(", '"x;\n y"', ",", "';\n'", ")", ";"]);
  expect(words("c ? d : : : e")).toEqual(["c", "?", "d", ":", "::", "e"]);
});

test.each([
  ["int f() { return 1; }", "complete"],
  ["f(int a) { }", "complete"],
  ["int f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} }", "complete"],
  ['int f() { g("}"); /* { */ };', "complete"],
  ["/* nothing */", "empty"],
  ["int size) { return size; }", "cut-at-start"],
  ["n = 1; if (n) { g(); } }", "cut-at-start"],
  ["int f() { if (a) g(", "cut-at-end"],
  ["int f(int a)", "cut-at-end"],
  ["int f() { if (a) { g(); }", "unbalanced"],
  ["void f(int n) { int i; i < n; i++) { g(i); }", "unbalanced"],
])("completeness of %j is %s", (text, expected) => expect(completenessOf(lex(text))).toBe(expected));
