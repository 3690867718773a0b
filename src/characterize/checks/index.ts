import type { Check } from "../evidence.ts";
import { checkClassBalance } from "./class-balance.ts";
import { checkConflicts } from "./conflicts.ts";
import { checkCweCoverage } from "./cwe-coverage.ts";
import { checkDroppedRows } from "./dropped-rows.ts";
import { checkDuplicates } from "./duplicates.ts";
import { checkLayoutPairs } from "./layout-pairs.ts";
import { checkLeakage } from "./leakage.ts";
import { checkLongSamples } from "./long-samples.ts";
import { checkMalformed } from "./malformed.ts";
import { checkNameOnlyDifferences } from "./name-only-differences.ts";
import { checkOverlap } from "./overlap.ts";
import { checkRefused } from "./refused.ts";
import { checkBraces } from "./shortcut-braces.ts";
import { checkComments } from "./shortcut-comments.ts";
import { checkLayout } from "./shortcut-layout.ts";
import { checkLength } from "./shortcut-length.ts";
import { checkNames, checkVisibleNames } from "./shortcut-names.ts";
import { checkParseStatus } from "./shortcut-parse.ts";
import { checkProject } from "./shortcut-project.ts";
import { checkWrongLabels } from "./wrong-labels.ts";

/** In the order in which their findings are shown. */
export const checks: Check[] = [
  checkLeakage,
  checkConflicts,
  checkDuplicates,
  checkOverlap,
  checkNames,
  checkComments,
  checkVisibleNames,
  checkLayout,
  checkBraces,
  checkLength,
  checkProject,
  checkParseStatus,
  checkMalformed,
  checkRefused,
  checkDroppedRows,
  checkLayoutPairs,
  checkNameOnlyDifferences,
  checkLongSamples,
  checkWrongLabels,
  checkClassBalance,
  checkCweCoverage,
];
