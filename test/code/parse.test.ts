import { describe, expect, test } from "vitest";
import { names, parse, texts } from "./trees.ts";

const inBody = (statements: string) => parse(`void f(int n) { ${statements} }`);

describe("heads", () => {
  test.each([
    ["static int __cold copy_in(u8 __user *to, int n) {}", "copy_in", ["u8 * to", "int n"]],
    ["int dial(char *host THREAD_DECL) {}", "dial", ["char * host"]],
    ["static av_cold int coroutine_fn start(int flags _U_) {}", "start", ["int flags"]],
    ["static void __printf(1, 2) note(char *s) __acquires(lock) {}", "note", ["char * s"]],
    ["EXPORT(void) stop(int code) {}", "stop", ["int code"]],
    ["static LIST_OF(Key) *keys(LIST_OF(Cert) *certs) {}", "keys", ["LIST_OF * certs"]],
    ["CALL2(seek, int, fd, char __user *, at) {}", "CALL2(seek)", ["int fd", "char * at"]],
    ["TEST(Queue, Drains) {}", "TEST(Queue,Drains)", []],
    ["void SUFFIXED(blend)(int a) {}", "SUFFIXED(blend)", ["int a"]],
    ["void (*handler(int n))(void) {}", "handler", ["int n", "void"]],
    ["untyped(int a) {}", "untyped", ["int a"]],
    ["Pool::~Pool() {}", "Pool::~Pool", []],
    ["template <class T> T &Box<T>::operator[](int i) const {}", "Box::operator[]", ["int i"]],
    ["void take(Buffer &&b) {}", "take", ["Buffer && b"]],
  ])("%s", (text, name, parameters) => {
    const file = parse(text);
    expect(names(file)).toEqual([name]);
    expect(["clean", "repaired"]).toContain(file.parse);
    expect(texts(file, "parameter_declaration")).toEqual(parameters);
  });

  test("K&R", () => {
    const file = parse("long sum(v, n) int *v, n; { return v[n]; } next(p) char *p; {}");
    expect(names(file)).toEqual(["sum", "next"]);
    expect(file.functions[0].parse).toBe("clean");
    expect(texts(file, "declaration")).toEqual(["int * v , n ;", "char * p ;"]);
  });

  test("methods of an exported class, with braces among the initialisers", () => {
    const file = parse(`namespace n { class CORE_API Stack : public Base { Q_OBJECT
      public: Stack(int n) : top{0}, room{n} { wipe(); } int size() const OVERRIDE { return top; }
      private: int top, room; }; }`);
    expect(names(file)).toEqual(["Stack::Stack", "Stack::size"]);
    expect(file.parse).toBe("repaired");
  });
});

describe("macros", () => {
  test.each([
    ["connect(host THREAD_PASS);", "argument_list", ["( host )"]],
    ["EXPECT(n, >=, low);", "identifier", ["f", "n", "EXPECT", "n", "low"]],
    ["TRY_OR(g(), return -1);", "return_statement", ["return - 1"]],
    ["ENTER BARRIER n--;", "expression_statement", ["n -- ;"]],
    ["TRACE(n) n = 1; LEAVE return;", "expression_statement", ["TRACE ( n )", "n = 1 ;", "LEAVE"]],
    ["owned(Error) e = 0; SET_OF(X) *s = 0;", "declaration", ["owned e = 0 ;", "SET_OF * s = 0 ;"]],
    ["int quiet_unused k __aligned(8); int uninitialized_var(m);", "declaration", ["int k ;", "int m ;"]],
    ['say("at " PLACE(n) " of " TOTAL);', "argument_list", ['( "at " " of " )']],
    ["each_item(i, n) use(i);", "macro_loop", ["each_item ( i , n ) use ( i ) ;"]],
    ["walk(i) { READY(i) { a(); } else b(); }", "macro_branch", ["READY ( i ) { a ( ) ; } else b ( ) ;"]],
    [
      "switch (n) { case 1 ... 5: a(); CASES(6): b(); }",
      "case_statement",
      ["case 1 : a ( ) ;", "CASES ( 6 ) : b ( ) ;"],
    ],
    ['asm volatile(OP(%%a) "x" : "+r"(n) EXTRA(k) :: CLOBBERS);', "gnu_asm_output_operand", ['"+r" ( n )']],
  ])("%s", (statements, type, expected) => {
    const file = inBody(statements);
    expect(file.parse).toBe("repaired");
    expect(names(file)).toEqual(["f"]);
    expect(texts(file, type)).toEqual(expected);
  });

  test("uses with no semicolon before a function", () => {
    const file = parse("ACCESSOR(low)\nACCESSOR(high)\nint span(void) { return 1; }");
    expect(file.functions).toMatchObject([{ name: "span", startLine: 3, parse: "clean" }]);
  });
});

describe("what the grammar alone would misread", () => {
  test.each([
    ["m = (g(n)) & 7; m = (t[n]) - 1; m = (n) - 1;", "cast_expression", []],
    ["m = (off_t) -1;", "cast_expression", ["( off_t ) - 1"]],
    ["p = next_arg(list, struct node *, int);", "type_descriptor", ["struct node *", "int"]],
    ["Result (*call)(int) = g;", "declaration", ["Result ( * call ) ( int ) = g ;"]],
    ["Lock held(a::b); Node *p(make(1));", "init_declarator", ["held ( a :: b )", "* p ( make ( 1 ) )"]],
    ["a::b(); if (n < 3 && m > (k)) g();", "template_argument_list", []],
    ["int new = 1, class = new;", "identifier", ["f", "n", "new", "class", "new"]],
    ["if (n and not m) g();", "binary_expression", ["n and not m"]],
    ["done: int r = ({ typeof(n) t = n; t; });", "expression_statement", ["t ;"]],
    ['put(R"q(} // )q", "%" WIDTH "d", n);', "concatenated_string", ['"%" WIDTH "d"']],
  ])("%s", (statements, type, expected) => {
    const file = inBody(statements);
    expect(file.parse).toBe("clean");
    expect(texts(file, type)).toEqual(expected);
  });
});

describe("directives", () => {
  test("one arm of a conditional inside a function, and lines stay put", () => {
    const file = parse("int a(int n) {\n#if BIG\nif (n > 9) {\n#else\nif (n > 1) {\n#endif\n} }\nint b() {}");
    expect(texts(file, "binary_expression")).toEqual(["n > 9"]);
    expect(file.functions).toMatchObject([
      { startLine: 1, endLine: 7, parse: "repaired" },
      { startLine: 8, parse: "clean" },
    ]);
  });

  test("never a dead arm", () => {
    const file = parse("int a() {\n#if 0\nfor (;;) {\n#elif X\ng();\n#else\nh();\n#endif\n}");
    expect(texts(file, "compound_statement")).toEqual(["{ g ( ) ; }"]);
  });

  test("every arm that holds whole functions", () => {
    const arms = "#ifdef WIN\nint a() {}\n#elif 0\nint dead() {}\n#else\nint b() {}\n#endif\n";
    expect(names(parse(arms))).toEqual(["a", "b"]);
    expect(names(parse(`namespace n {\n${arms}}`))).toEqual(["a", "b"]);
    expect(names(parse("#if A\nint a(int n)\n#else\nint b(n) int n;\n#endif\n{}"))).toEqual(["a"]);
  });

  test("inside statements and expressions", () => {
    const file = parse(
      "int a(int n) {\nif (n)\n#define K 1\ng();\n#ifndef S\nelse return n\n#if P\n* 2\n#endif\n;\n#endif\n}",
    );
    expect(file.parse).toBe("clean");
    expect(texts(file, "if_statement")).toEqual(["if ( n ) g ( ) ; else return n * 2 ;"]);
  });
});

describe("broken text", () => {
  test.each([
    ["a(); n = = 2; b();", ["n = = 2 ;"]],
    ["a(); n = 1 m = 2; b();", ["n = 1 m = 2 ;"]],
    ["a(); k++) { b(); }", ["k ++ )"]],
    ["if (n >) a(); else b();", ["( n > )"]],
    ["a(); else b();", ["else"]],
  ])("costs one statement: %s", (statements, lost) => {
    const file = inBody(statements);
    expect([file.parse, file.functions[0].parse]).toEqual(["partial", "partial"]);
    expect(texts(file, "unparsed_statement")).toEqual(lost);
    expect(texts(file, "call_expression")).toEqual(["a ( )", "b ( )"]);
  });

  test("a lost brace stays within its function", () => {
    for (const broken of ["void a() { if (x) { g(); }", "void a() { if (x) g(); } h(); }"]) {
      expect(parse(`${broken}\nvoid b() {}`).functions).toMatchObject([
        { name: "a", parse: "partial", endLine: 1 },
        { name: "b", parse: "clean" },
      ]);
    }
  });

  test.each(["}", "} while (0)", "if it's the end\nof a comment */"])("a function after %j is whole", (scrap) => {
    expect(parse(`${scrap}\nint a() {}`).functions).toMatchObject([{ name: "a", parse: "clean" }]);
  });

  test.each(["", "int a(void);", "n = 1; each_item(i, n) { g(); }", "plain words"])("%j has no function", (text) => {
    expect(parse(text)).toMatchObject({ parse: "failed", functions: [] });
  });
});

describe("limits", () => {
  test.each([
    ["10,000 lines", "if (n) n = g(n, 1);\n".repeat(10_000)],
    ["a long chain of else if", `${"if (n == 1) n++; else ".repeat(10_000)};`],
    ["a long table", `int t[] = {${"1,".repeat(20_000)}};`],
    ["a long literal", `g(${'"line" '.repeat(20_000)});`],
    ["deep blocks", "{".repeat(900) + "}".repeat(900)],
  ])("%s parses", (_, statements) => expect(inBody(statements).parse).toBe("clean"));

  test.each([
    ["levels of nesting", "{".repeat(5000) + "}".repeat(5000)],
    ["levels of nesting", `${"g(".repeat(5000)}${")".repeat(5000)};`],
    ["levels of nesting", `n = ${"n + ".repeat(2000)}1;`],
    ["tokens in one statement", `${"a ".repeat(20_000)};`],
    ["branches", `${"if (n) ; else ".repeat(21_000)};`],
    ["steps", "case ".repeat(5000)],
    ["characters", " ".repeat(16_000_001)],
  ])("too many %s are refused, and the parser goes on", (limit, statements) => {
    expect(inBody(statements)).toMatchObject({
      parse: "failed",
      functions: [],
      refused: expect.stringContaining(limit),
    });
    expect(inBody("n++;").parse).toBe("clean");
  });
});
