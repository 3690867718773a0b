import type { Label } from "../datasets/sample.ts";

export interface Example {
  /** A sample's id, or the file and position of a row that gave no sample. */
  id: string;
  label?: Label;
  /** What is the matter with this row. */
  note: string;
  /** The first lines of its code. */
  excerpt?: string;
}

/** The one shape of an audit result, for the terminal, JSON and the report. */
export interface Finding {
  check: string;
  /** A warning distorts a detector's scores; a note only describes the dataset. */
  severity: "warning" | "note";
  /** One sentence with this dataset's figures. */
  summary: string;
  /** What the check means, why it matters, and what to do. */
  explanation: string;
  /** Samples affected. */
  count: number;
  measures: Record<string, number | null>;
  /** The worst first. */
  examples: Example[];
}
