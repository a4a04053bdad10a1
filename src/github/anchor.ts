import type { DiffLine } from '../model/change.js';
import type { Span } from '../model/unit.js';

/**
 * The line of a method that takes its comment; undefined when no hunk reaches it. All lines are the head's.
 * The most suspicious line comes first, then the nearest changed one, then the nearest context.
 */
export function anchorLine(patch: readonly DiffLine[], method: Span, suspicious: number): number | undefined {
  const afterRemoval = new Set(patch.filter(({ kind }) => kind === 'removed').map(({ line }) => line));
  const preference = ({ kind, line, text }: DiffLine): number => {
    if (line === suspicious) return 0;
    if (kind === 'added' || afterRemoval.has(line)) return text.trim() === '' ? 2 : 1;
    return text.trim() === '' ? 4 : 3;
  };
  const distance = ({ line }: DiffLine): number => Math.abs(line - suspicious);
  return patch
    .filter(({ kind, line }) => kind !== 'removed' && line >= method.startLine && line <= method.endLine)
    .sort((a, b) => preference(a) - preference(b) || distance(a) - distance(b))[0]?.line;
}
