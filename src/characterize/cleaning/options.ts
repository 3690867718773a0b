/** The choices of `clean`, apart from its code so that --help loads quickly. */

export const cleanSplitMethods = ["group", "project", "date"] as const;
export type CleanSplitMethod = (typeof cleanSplitMethods)[number];

export const cleanFormats = ["jsonl", "parquet"] as const;
export type CleanFormat = (typeof cleanFormats)[number];
