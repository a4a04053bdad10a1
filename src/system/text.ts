export function truncate(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  // Cutting between the halves of a surrogate pair would leave text that JSON consumers refuse.
  return `${text.slice(0, Math.max(0, maxLength - 1)).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function singleLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** "a, b, c and 4 more" */
export function firstFew(items: readonly string[], limit = 3): string {
  const shown = items.slice(0, limit).join(', ');
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

/** A pattern, in JavaScript's or Go's syntax, for just this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
