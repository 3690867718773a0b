import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { InputError, UsageError } from "../../src/base/errors.ts";
import { builtModule } from "../../src/base/paths.ts";
import { inspect } from "../../src/commands/inspect.ts";
import { scratch } from "../scratch.ts";

const sink = `void sink(char *from, int n)
{
  char to[8];
  int spare = 0;
  if (n > 0)
    memcpy(to, from, n);
  show(to, "a\\"b");
  keep(spare);
}
`;
const caller = "\nvoid serve(int n) {\n  sink(input(), n);\n}\n";

describe("inspect", () => {
  test("analyses a folder as one program, and keeps a slice's lines to the anchor's file", async () => {
    const folder = scratch({ "a.c": sink, "lib/b.c": caller, "notes.txt": sink, ".git/c.c": sink });
    const { functions, backward } = await inspect([folder, join(folder, "a.c")]);
    expect(backward).toBeUndefined();
    expect(functions).toMatchObject([
      {
        name: "sink",
        file: join(folder, "a.c"),
        startLine: 1,
        endLine: 9,
        parse: "clean",
        features: { countInput: 3 },
      },
      { name: "serve", slices: [] },
    ]);
    const slice = functions[0].slices.find(({ kind }) => kind === "FC");
    expect(slice).toMatchObject({ anchor: "memcpy", line: 6, lines: [1, 3, 5, 6, 7] });
    expect(slice?.statements[1]).toEqual({ file: join(folder, "lib/b.c"), line: 3, text: "sink ( input ( ) , n ) ;" });
  });

  test("slices at a line", async () => {
    const path = join(scratch({ "a.c": sink }), "a.c");
    expect(await inspect(path, { line: 6 })).toMatchObject({ backward: [1, 3, 5, 6], forward: [6, 7] });
    expect(await inspect(path, { line: 2 })).toMatchObject({ backward: [], forward: [] });
    await expect(inspect(path, { line: 99 })).rejects.toThrow(UsageError);
  });

  test("draws graphs, with the source's quotes escaped", async () => {
    const folder = scratch({ "a.c": sink });
    const [cfg, pdg] = [await inspect(folder, { graph: "cfg" }), await inspect(folder, { graph: "pdg" })];
    const idOf = (text) => new RegExp(`(\\w+) \\[label="${text}`).exec(cfg.graph ?? "")?.[1];
    expect(cfg.graph).toContain(`${idOf("5: if")} -> ${idOf("7: show")} [label="false"];`);
    expect(pdg.graph).toContain(`${idOf("6: memcpy")} -> ${idOf("7: show")} [label="data"];`);
    expect(cfg.graph).toContain(String.raw`"7: show ( to , \"a\\\"b\" ) ;"`);
  });

  test("names a file that is past a limit, and goes on", async () => {
    const folder = scratch({ "a.c": `void f(void) ${"{".repeat(5000)}${"}".repeat(5000)}`, "b.c": caller });
    const { functions, skipped } = await inspect(folder);
    expect(functions.map(({ name }) => name)).toEqual(["serve"]);
    expect(skipped).toEqual([{ file: join(folder, "a.c"), reason: expect.stringContaining("more than") }]);
  });

  test("refuses a missing path, and a folder with no source", async () => {
    const folder = scratch({ "notes.txt": "" });
    await expect(inspect(join(folder, "gone.c"))).rejects.toThrow(InputError);
    await expect(inspect(folder)).rejects.toThrow(/No C or C\+\+ file/);
  });

  test("runs from the command line, with a user's sensitive calls", () => {
    const cwd = scratch({ "a.c": sink, "calls.txt": "keep\n" });
    const options = ["inspect", "a.c", "--gadgets", "--sensitive-calls", "calls.txt"];
    const { stdout, status } = spawnSync(process.execPath, [builtModule("cli/main.js"), ...options], {
      cwd,
      encoding: "utf8",
    });
    expect(status).toBe(0);
    expect(stdout).toMatch(/FC +line 8 +keep +1, 4, 8\n/);
    expect(stdout).toMatch(/backward gadget +line 6 +memcpy +1, 3, 6\n/);
  });
});
