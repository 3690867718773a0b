/** quick: a subsample. standard: all the data, compact networks. paper: the published sizes. */
export const presets = ["quick", "standard", "paper"] as const;
export type Preset = (typeof presets)[number];
