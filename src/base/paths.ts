import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve, sep } from "node:path";

const require = createRequire(import.meta.url);

/** The path of a compiled module, such as "datasets/analyse-worker.js". Threads and child processes start from these. */
export function builtModule(path: string): string {
  return require.resolve(`#dist/${path}`);
}

export const dataFolder: string = join(dirname(require.resolve("#package")), "data");

export function dataFile(name: string): string {
  return join(dataFolder, name);
}

export const version: string = require("#package").version;

/** With links resolved, as far as the path exists. */
function realPath(path: string): string {
  const absolute = resolve(path);
  return existsSync(absolute) ? realpathSync(absolute) : join(realPath(dirname(absolute)), basename(absolute));
}

/** Whether `path` is `folder` or lies below it. */
export function holds(folder: string, path: string): boolean {
  return join(realPath(path), sep).startsWith(join(realPath(folder), sep));
}
