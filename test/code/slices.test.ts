import { describe, expect, test } from "vitest";
import { slicesOf } from "../../src/code/program.ts";
import { isLibraryName, parseCallList, sensitiveCallsWith } from "../../src/code/sensitive-calls.ts";
import { analysed } from "./analysed.ts";

const textsAt = (f, anchor) => f.slices().flatMap((slice) => (slice.anchor === anchor ? [slice.text] : []));

describe("anchors", () => {
  test("are of four kinds, and each names its token", () => {
    const f = analysed(
      "void f(char *s, int n) { char t[8], *u; int k = n - 1; k = k * n; k /= n; strcpy(t, s); mine(t); }",
    );
    expect(f.slices().map((slice) => [slice.kind, slice.anchor, f.fn.file.tokens[slice.anchorToken].text])).toEqual([
      ["PU", "s", "s"],
      ["AU", "t", "t"],
      ["PU", "u", "u"],
      ["AE", "k = k * n", "k"],
      ["FC", "strcpy", "strcpy"],
    ]);
  });

  test("take a user's calls, with wildcards", () => {
    const text = "void f(int n) { pool_take(n); other(n); }";
    const sensitiveCalls = parseCallList("# ours\r\npool_*  # any\r\n");
    expect(analysed(text).slices()).toEqual([]);
    expect(analysed(text, "f", { sensitiveCalls }).slices()).toMatchObject([{ kind: "FC", anchor: "pool_take" }]);
  });

  test("match a wrapper by wildcard, though it is no library name", () => {
    expect(["kmalloc", "my_malloc", "mallocs"].map(sensitiveCallsWith().has)).toEqual([true, true, false]);
    expect(["recv", "size_t", "my_malloc", "constructor"].map(isLibraryName)).toEqual([true, true, false, false]);
  });
});

describe("a slice", () => {
  test("runs backward by data and control, and forward by data alone", () => {
    const f = analysed(`void f(char *s, int n) {
      char d[4]; int other = 0;
      for (int i = 0; i < n; i++) if (ok(i)) memcpy(d, s, i);
      if (d[0]) bump(other); }`);
    expect(textsAt(f, "memcpy")).toEqual([
      ["void f(char*s,int n)", "char d[4]", "for(int i=0;i<n;i++)", "if(ok(i))", "memcpy(d,s,i)", "if(d[0])"],
    ]);
  });

  test("is cut once for each call site, with the caller in front", () => {
    const f = analysed(`void put(char *p) { free(p); }
      void one(void) { char *a = get(); tick(); put(a); after(a); }
      void two(char *b) { put(b); }`);
    expect(textsAt(f, "free")).toEqual([
      ["void one(void)", "char*a=get()", "put(a)", "void put(char*p)", "free(p)"],
      ["void two(char*b)", "put(b)", "void put(char*p)", "free(p)"],
    ]);
    expect(f.slices().find((slice) => slice.anchor === "free")?.anchorStatement).toBe(4);
  });

  test("takes in what a callee returns before the anchor, and does with its parameters after it", () => {
    const f = analysed(`void f(void) { int n = size(); char *p = malloc(n); use(p); }
      int size(void) { int k = 8; tick(); return k; }
      void use(char *q) { tock(); show(q); }`);
    expect(textsAt(f, "malloc")).toEqual([
      ["void f(void)", "int n=size()", "int size(void)", "int k=8", "return k", "char*p=malloc(n)"].concat([
        "use(p)",
        "void use(char*q)",
        "show(q)",
      ]),
    ]);
  });

  test("goes up three callers, and survives recursion", () => {
    const callers = [1, 2, 3, 4].map((i) => `void f${i}(char *p) { f${i - 1}(p); }`).join("\n");
    expect(textsAt(analysed(`void f0(char *p) { free(p); }\n${callers}`), "free")[0][0]).toBe("void f3(char*p)");
    const mutual = analysed("void a(char *p) { free(p); b(p); a(p); } void b(char *q) { a(q); }");
    expect(textsAt(mutual, "free")).toHaveLength(1);
  });
});

describe("a call means", () => {
  const callerIn = (files, name) => textsAt(analysed(files, name), "free").map((text) => text[0]);

  test("the static function of its own file", () => {
    const file = (caller) => `static void sink(char *p) { free(p); } void ${caller}(char *q) { sink(q); }`;
    expect(
      callerIn({ "a.c": file("one"), "b.c": file("two"), "c.c": "void three(char *q) { sink(q); }" }, "sink"),
    ).toEqual(["void one(char*q)"]);
  });

  test("the namesake with the nearest path", () => {
    const sink = "void sink(char *p) { free(p); }";
    const call = (caller) => `void ${caller}(char *q) { sink(q); }`;
    const files = { "x/sink.c": sink, "x/use.c": call("near"), "y/sink.c": sink, "y/use.c": call("far") };
    expect(callerIn(files, "sink")).toEqual(["void near(char*q)"]);
  });

  test("the overload of its arity, in its own namespace", () => {
    const text = `namespace a { void sink(char *p, int n) { free(p); } void sink(char *p) {}
                                void one(char *q) { sink(q); } void two(char *q) { sink(q, 1); } }
                  namespace b { void sink(char *p, int n) {} void three(char *q) { sink(q, 1); } }`;
    expect(callerIn({ "a.cpp": text }, "sink")).toEqual(["void two(char*q)"]);
  });

  test("the method of the class that the caller names", () => {
    const text = `void Drop::act(char *p) { free(p); } void Keep::act(char *p) {}
      void one(char *q) { Base *b = new Keep; b->act(q); } void two(char *q) { Base *b = new Drop; b->act(q); }`;
    expect(callerIn({ "a.cpp": text }, "Drop::act")).toEqual(["void two(char*q)"]);
  });

  test("the constructor of a new object, whose whole body is taken in", () => {
    const text = "void f(char *q) { Job *j = new Job(q); } Job::Job(char *p) { tick(); name = p; }";
    expect(textsAt(analysed({ "a.cpp": text }), "new")[0].slice(2)).toEqual(["Job::Job(char*p)", "tick()", "name=p"]);
  });

  test("the function that a pointer was given", () => {
    const text = "void sink(char *p) { free(p); } void one(char *q) { void (*run)(char *) = sink; run(q); }";
    expect(callerIn(text, "sink")).toEqual(["void one(char*q)"]);
  });
});

test("a gadget follows data alone: forward from input, and backward from any other call", () => {
  const f = analysed(`void f(int fd, int on) { char in[9]; char out[4];
    read(fd, in, 9); if (on) strcpy(out, in); show(out); }`);
  expect(f.gadgets().map(({ direction, text }) => [direction, ...text.slice(1)])).toEqual([
    ["forward", "read(fd,in,9)", "strcpy(out,in)", "show(out)"],
    ["backward", "char in[9]", "char out[4]", "read(fd,in,9)", "strcpy(out,in)"],
  ]);
});

describe("limits are reported", () => {
  test("on the chains of callers", () => {
    const { program, fn } = analysed(`void f(char *p) { g(p); } void h(char *q) { ${"f(q);".repeat(20)} }`);
    const { slices, limits } = slicesOf(program, fn);
    expect(slices).toHaveLength(8);
    expect(limits).toEqual([expect.stringContaining("8 chains of callers")]);
  });

  test("on the size of one function's slices, which then come from all over it", () => {
    const { program, fn } = analysed(`int f(int a, int b) {\n${"a = a + b;\n".repeat(1000)}return a; }`);
    const { slices, limits } = slicesOf(program, fn);
    expect(limits).toEqual([expect.stringContaining(`${1000 - slices.length} of 1,000 anchors`)]);
    expect(slices[0].line).toBe(2);
    expect(slices.at(-1)?.line).toBeGreaterThan(990);
  });
});
