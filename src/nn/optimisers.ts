/**
 * Optimisers, as in Kingma and Ba (2015). They update in place, outside the graph: in it, each step would copy every
 * weight and both its moments in and out of the runtime.
 */

export interface OptimiserSettings {
  optimiser: "adam" | "adamax";
  learningRate: number;
  /** An L2 term that is added to the gradient. */
  weightDecay?: number;
  /** Parameters that keep their first values. */
  frozen?: readonly string[];
}

/** A parameter and its two moments. */
export interface Slots {
  values: Float32Array;
  first: Float32Array;
  second: Float32Array;
}

/** A gradient of some rows of a parameter. One that is not a table is a single row. */
export interface RowGradient {
  rows: number[];
  data: Float32Array;
}

const beta1 = 0.9;
const beta2 = 0.999;
const epsilon = 1e-8;

/** Takes step number `step`, counted from 1. The moments of rows without a gradient stand still. */
export function update(slots: Slots, { rows, data }: RowGradient, settings: OptimiserSettings, step: number): void {
  const { values, first, second } = slots;
  const width = data.length / rows.length;
  const decay = settings.weightDecay ?? 0;
  const adam = settings.optimiser === "adam";
  const rate = settings.learningRate / (1 - beta1 ** step);
  const correction = 1 / (1 - beta2 ** step);
  for (let row = 0, from = 0; row < rows.length; row++) {
    for (let i = rows[row] * width, end = i + width; i < end; i++) {
      const g = data[from++] + decay * values[i];
      const m = beta1 * first[i] + (1 - beta1) * g;
      const v = adam ? beta2 * second[i] + (1 - beta2) * g * g : Math.max(beta2 * second[i], Math.abs(g) + epsilon);
      first[i] = m;
      second[i] = v;
      values[i] -= (rate * m) / (adam ? Math.sqrt(v * correction) + epsilon : v);
    }
  }
}
