import { defineConfig } from "vitest/config";

const shared = { setupFiles: ["test/setup.ts"], testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      { test: { ...shared, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/system/**"] } },
      // These need Chromium, Slurm, strace or the npm registry: .ci/run provides them.
      { test: { ...shared, name: "system", include: ["test/system/**/*.test.ts"], fileParallelism: false } },
    ],
  },
});
