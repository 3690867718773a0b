import { bgru } from "./bgru.ts";
import { c2vBgru } from "./c2v-bgru.ts";
import type { Detector } from "./detector.ts";
import type { DetectorName } from "./names.ts";
import { reveal } from "./reveal.ts";
import { sysevr } from "./sysevr.ts";
import { vuldeepecker } from "./vuldeepecker.ts";

export const detectors: Record<DetectorName, Detector> = { bgru, vuldeepecker, sysevr, reveal, "c2v-bgru": c2vBgru };
