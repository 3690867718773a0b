import type { Progress } from "../base/context.ts";
import { formatCount, formatDuration } from "../base/format.ts";

export interface ProgressLine {
  update: (progress: Progress) => void;
  clear: () => void;
}

/** One line that is redrawn on a terminal. In a log, a new line every ten seconds. */
export function createProgressLine(stream: NodeJS.WriteStream): ProgressLine {
  const pause = stream.isTTY ? 100 : 10_000;
  const starts = new Map<string, { time: number; fraction: number }>();
  let shownAt = performance.now() - pause + 500;
  const clear = (): void => {
    if (stream.isTTY) stream.write("\r\x1b[K");
  };
  const update = ({ stage, done, total, fraction = total ? done / total : 0, detail }: Progress): void => {
    const time = performance.now();
    const start = starts.get(stage) ?? { time, fraction };
    starts.set(stage, start);
    if (time - shownAt < pause) return;
    shownAt = time;
    const secondsLeft = ((time - start.time) / 1000 / (fraction - start.fraction)) * (1 - fraction);
    const line = [
      `${stage}: ${formatCount(Math.floor(done))}`,
      total ? ` of ${formatCount(total)}` : "",
      fraction > start.fraction ? `, about ${formatDuration(secondsLeft)} left` : "",
      detail ? ` (${detail})` : "",
    ]
      .join("")
      .replace(/\p{Cc}/gu, " ");
    clear();
    stream.write(stream.isTTY ? line.slice(0, (stream.columns || 80) - 1) : `${line}\n`);
  };
  return { update, clear };
}
