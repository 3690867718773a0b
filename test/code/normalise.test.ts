import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lex } from "../../src/code/lexer.ts";
import { createMask, detectorTokens, isGiveAway, renameTokens } from "../../src/code/normalise.ts";

const seen = (text: string) => detectorTokens(lex(text)).join(" ");

describe("give-aways", () => {
  test.each([
    ..."bad good good2 goodG2B goodB2G1 badSink helperBad dataBadBuffer fill_12_bad fill_12_bad_copy".split(" "),
    ..."BAD_COMMAND OMITGOOD CWE121_Overflow CVE_2020_1_VULN_read x_PATCHED_y stonesoup_buffer".split(" "),
    ...['"Calling bad()..."', 'L"GoodSink"', '"POTENTIAL FLAW"', '"see CVE-2020-1"', '"Benign, fixed string"'],
  ])("%s is one", (word) => expect(isGiveAway(word)).toBe(true));

  test.each([
    ..."badge goodness EBADF is_bad_inode ERR_BAD_VALUE dispatched DISPATCHED recve2 prefix".split(" "),
    ...['"bad length %d"', '"FIXME"', '"a good guess"'],
  ])("%s is not", (word) => expect(isGiveAway(word)).toBe(false));

  test("masking keeps each token's kind, and a second pass changes nothing", () => {
    const mask = (text: string) => lex(text).map(createMask()).join("\n");
    const source = '#ifndef OMITBAD\nbadSink(L"bad()", "FIX");';
    const kinds = (text: string) => lex(text).map((token) => token.kind);
    expect(mask(source)).not.toMatch(/bad|fix/i);
    expect(kinds(mask(source))).toEqual(kinds(source));
    expect(mask(mask(source))).toBe(mask(source));
  });
});

describe("detector tokens", () => {
  test("a bad and a good function differ only in what they do", () => {
    expect(seen("void fill_03_bad(char *p) { /* FLAW */ set(p, 64); }")).toBe(
      "void masked_name ( char * p ) { set ( p , 64 ) ; }",
    );
    expect(seen("static void goodG2B(char *p) { /* FIX */ set(p, 8); }")).toBe(
      "void masked_name ( char * p ) { set ( p , 8 ) ; }",
    );
  });

  test("masked names stay apart, from each other and from earlier placeholders", () => {
    const flow = (name: string) => `char dataBadBuffer[50], dataGoodBuffer[100]; data = ${name};`;
    const declared = "char masked_name [ 50 ] , masked_name2 [ 100 ] ;";
    expect(seen(flow("dataBadBuffer"))).toBe(`${declared} data = masked_name ;`);
    expect(seen(flow("dataGoodBuffer"))).toBe(`${declared} data = masked_name2 ;`);
    expect(seen("bad(masked_name, bad)")).toBe("masked_name ( masked_name2 , masked_name )");
  });

  test("masking does not change the renamed text", () => {
    const words = fc.array(fc.constantFrom("bad", "goodSink", "stonesoup_i", "masked_name2", "x", "free", "(", ";"));
    fc.assert(
      fc.property(words, (text) => {
        expect(renameTokens(detectorTokens(lex(text.join(" "))))).toEqual(renameTokens(text));
      }),
    );
  });

  test("only a function loses its storage class", () => {
    expect(seen("namespace n { static int f() { static int k = g(); } }")).toBe(
      "namespace n { int f ( ) { static int k = g ( ) ; } }",
    );
    expect(seen("static int k ; static void f ( int a )")).toBe("static int k ; void f ( int a )");
  });

  test("directives give their words, but includes and line marks give none", () => {
    expect(seen('#include "CWE15_a.h"\n# line 4\n#  ifdef  A /* a */\nx;\n#endif')).toBe("#ifdef A x ; #endif");
  });

  test("spacing out and doubling newlines change nothing", () => {
    const plain = 'void A::f() {\n#ifdef X\n  g("a; b", \';\');\n#endif\n#define N \\\n  4\n  asm("":::"m");\n}';
    const spaced =
      'void A : : f ( ) {\n # ifdef X g ( "a;\n b" , \';\n\' ) ;\n # endif # define N 4 asm ( "" : : : "m" ) ;\n }';
    expect(seen(spaced)).toBe(seen(plain));
    expect(seen(plain.replaceAll("\n", "\n\n"))).toBe(seen(plain));
    expect(seen(plain.replaceAll("\n", "\r\n"))).toBe(seen(plain));
  });
});

test("renaming numbers user names in order, and keeps the rest", () => {
  const words = 'int fill ( char * to ) { strcpy ( to , L"to" ) ; return fill ( constructor ) ; }'.split(" ");
  expect(renameTokens(words).join(" ")).toBe(
    'int FUN1 ( char * VAR1 ) { strcpy ( VAR1 , L"to" ) ; return FUN1 ( VAR2 ) ; }',
  );
});
