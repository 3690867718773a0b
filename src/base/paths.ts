import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** The path of a compiled module, such as "datasets/analyse-worker.js". Threads and child processes start from these. */
export function builtModule(path: string): string {
  return require.resolve(`#dist/${path}`);
}

/** The path of a file in the package's data/ folder. */
export function dataFile(name: string): string {
  return require.resolve(`#data/${name}`);
}

export const version: string = require("#package").version;
