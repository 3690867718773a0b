import { claimFunded } from "./funded.ts";
import { claimLabelLists } from "./label-list.ts";
import { claimNvd } from "./nvd.ts";
import type { Reader } from "./reader.ts";
import { claimSlices } from "./slices.ts";
import { claimTables } from "./table.ts";
import { claimBadAndGood, claimJuliet, claimSard } from "./test-cases.ts";
import { claimTree } from "./tree.ts";

/** Every format. An earlier reader has first pick of the files, so stated labels come before those implied by names. */
export const readers: Reader[] = [
  claimFunded,
  claimSlices,
  claimLabelLists,
  claimSard,
  claimNvd,
  claimTree,
  claimJuliet,
  claimBadAndGood,
  claimTables,
];
