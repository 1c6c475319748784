/** Anything can be thrown. This gives the words of it that a user should see. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
