export const profileParts = ["features", "similarity", "audit"] as const;
export type ProfilePart = (typeof profileParts)[number];
