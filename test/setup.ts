import fc from "fast-check";

fc.configureGlobal({ seed: 975, numRuns: 50 });
