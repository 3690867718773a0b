/** Numbers as people read them. What could not be computed is a dash. */

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 sample", "2,240 samples" */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function formatFixed(value: number | null | undefined, digits = 3): string {
  return value == null ? "–" : value.toFixed(digits);
}

export function formatPercent(fraction: number | null | undefined, digits = 1): string {
  return fraction == null ? "–" : `${(100 * fraction).toFixed(digits)}%`;
}

export function formatDuration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** "+0.012", "−0.030" */
export function formatSigned(value: number | null | undefined, digits = 3): string {
  return value == null ? "–" : `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
}
