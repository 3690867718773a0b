import fc from "fast-check";
import { expect, test } from "vitest";
import { stripSample } from "../../src/characterize/cleaning/strip.ts";
import { lex } from "../../src/code/lexer.ts";
import { detectorTokens } from "../../src/code/normalise.ts";

const strip = (code, more = {}) => stripSample({ id: "s", label: 1, code, ...more });

test("comments, includes, give-aways and blank lines go, and the flaw line follows its code", () => {
  const code = [
    '#include "CWE121_case.h"',
    "",
    "void CWE121_copy_bad(char *to) { /* a long",
    "   story */",
    "    // FLAW",
    '    strcpy(to,/**/"/* kept */");  ',
    "}",
  ].join("\r\n");
  expect(strip(code, { flawLines: [5, 6], split: "test" })).toEqual({
    id: "s",
    label: 1,
    code: 'void masked_name(char *to) {\n    strcpy(to, "/* kept */");\n}',
    flawLines: [2],
  });
});

test.each([
  ["a comment between two tokens", "a+/**/+b", "a+ +b"],
  ["a comment inside a directive", "#define N /* two\nlines */ 4\nint n;", "#define N \\\n4\nint n;"],
  ["a macro with doubled newlines", "#define A x \\\n\n  + y\n\nint n;\n\n", "#define A x \\\n  + y\nint n;"],
  ["a macro that a blank line ends", "#define A x \\\n\nint n;\nint m;\nint k;", "#define A x\nint n;\nint m;\nint k;"],
  ["a raw string", 'auto s = R"(a\n\n// b)";\n\nf();', 'auto s = R"(a\n\n// b)";\nf();'],
  ["a spliced string", 'f("a\\\nb");', 'f("ab");'],
  ["two give-aways", "badSink(dataGoodBuffer);\nbadSink(0);", "masked_name(masked_name2);\nmasked_name(0);"],
  ["a give-away in a directive", "#ifndef OMITGOOD\nf();\n#endif /* OMITGOOD */", "#ifndef masked_name\nf();\n#endif"],
])("%s keeps its meaning", (_, code, expected) => {
  expect(strip(code).code).toBe(expected);
});

test("a slice's anchor is masked and keeps its line", () => {
  const { slice } = strip("\nint n;\n\nbadSink(n);", { slice: { kind: "FC", anchor: "badSink", line: 4 } });
  expect(slice).toEqual({ kind: "FC", anchor: "masked_name", line: 2 });
});

test("stripping changes nothing that a detector sees, keeps the flaw line, and is idempotent", () => {
  const lines = fc.array(
    fc.constantFrom(
      ...["", "\t", "// FIX", "/* a\n b */", "#include <a.h>", "#if A /* b */", "#define M(x) \\\n  (x)", "#endif"],
      ...['puts("//");', "good_1(a);", "a = b /* c */ + 1; ", "{", "}", 'R"(\n\n)";', "'\"';"],
    ),
  );
  fc.assert(
    fc.property(lines, lines, fc.constantFrom("\n", "\r\n"), (above, below, newline) => {
      const text = [...above, "  here(1); // FLAW", ...below].join("\n");
      const flawLine = text.split("\n").findIndex((line) => line.includes("here")) + 1;
      const code = text.replaceAll("\n", newline);
      const stripped = strip(code, { flawLines: [flawLine] });
      expect(detectorTokens(lex(stripped.code))).toEqual(detectorTokens(lex(code)));
      expect(stripped.flawLines.map((line) => stripped.code.split("\n")[line - 1].trim())).toEqual(["here(1);"]);
      expect(stripped.code).not.toMatch(/FLAW|FIX|good|include/);
      expect(stripSample(stripped)).toEqual(stripped);
    }),
    { numRuns: 300 },
  );
});
