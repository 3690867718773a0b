/** quick: a subsample. standard: all the data, compact networks. paper: the published sizes. */
export const presets = ["quick", "standard", "paper"] as const;
export type Preset = (typeof presets)[number];

/** How many samples of a dataset the preset takes, if not all. */
export function sampleLimitOf(preset: Preset): number | undefined {
  return preset === "quick" ? 3000 : undefined;
}
