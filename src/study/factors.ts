/** What the controlled experiments vary. */

export const codeFactors = ["length", "cyclomatic", "essential", "inputs", "outputs"] as const;
const similarityFactors = ["separation", "spread"] as const;
export const factors = [...similarityFactors, ...codeFactors] as const;
export type CodeFactor = (typeof codeFactors)[number];
export type Factor = (typeof factors)[number];

export const levels = ["low", "high"] as const;
export type Level = (typeof levels)[number];

/** The two subsets of "random" differ by chance alone: they are the control. */
export const conditions = [...factors, "random"] as const;
export type Condition = (typeof conditions)[number];

export type ArmName = `${Condition}-${Level}`;

export interface Arm {
  name: ArmName;
  condition: Condition;
  level: Level;
}

export const arms: Arm[] = conditions.flatMap((condition) =>
  levels.map((level): Arm => ({ name: `${condition}-${level}`, condition, level })),
);

export function isCodeFactor(condition: Condition): condition is CodeFactor {
  return codeFactors.some((factor) => factor === condition);
}
