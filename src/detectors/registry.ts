import { bgru } from "./bgru.ts";
import type { Detector } from "./detector.ts";
import type { DetectorName } from "./names.ts";
import { sysevr } from "./sysevr.ts";
import { vuldeepecker } from "./vuldeepecker.ts";

export const detectors = { bgru, vuldeepecker, sysevr } as Partial<Record<DetectorName, Detector>> as Record<
  DetectorName,
  Detector
>;
