/** A failure that the user can mend. Its message is one line that names the cause and the remedy. */
export class InputError extends Error {
  override name = "InputError";
}

/** A wrong option or argument. The command exits with status 2. */
export class UsageError extends InputError {
  override name = "UsageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For callers of the library, whose options no command line has checked. */
export function requireChoice(option: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new UsageError(`Unknown ${option} "${value}". Choose from ${choices.join(", ")}.`);
}
