/** A problem the user can fix. Its message names the cause and the remedy, so it is shown without a stack. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
