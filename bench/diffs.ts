import type { Unit } from '../src/model/unit.js';
import type { IndexedEvidence } from '../src/ranking/signals/scene.js';
import { isFaulty, seededFraction, type Case } from './cases.js';

const PADDING = { least: 5, most: 40 };

export type DiffVariant = 'real' | 'padded' | 'innocent';

/**
 * A case's diff is smaller and more often guilty than a pull request. `padded` adds 5 to 40 other covered methods,
 * half of them from the files already changed. `innocent` is that diff without the faulty methods.
 */
export function changedIn(variant: DiffVariant, bug: Case, { index, changed }: IndexedEvidence): Unit[] {
  const real = index.units.filter((method) => changed?.has(method.id));
  if (variant === 'real') return real;
  const chance = (what: string) => seededFraction(`${bug.id} ${what}`);
  const count = Math.round(PADDING.least * (PADDING.most / PADDING.least) ** chance('size'));
  const others = index.units
    .filter((method) => !real.includes(method) && !isFaulty(method, bug))
    .map((method) => ({ method, draw: chance(`${method.path} ${method.endLine}`) }))
    .sort((a, b) => a.draw - b.draw)
    .map(({ method }) => method);
  const nearby = others.filter(({ path }) => real.some((method) => method.path === path)).slice(0, count / 2);
  const padded = [...real, ...[...new Set([...nearby, ...others])].slice(0, count)];
  return variant === 'padded' ? padded : padded.filter((method) => !isFaulty(method, bug));
}

/** A unified diff that shows each method as added. */
export function diffOf(methods: readonly Unit[]): string {
  return methods
    .map(({ path, startLine, code }) => {
      const lines = code.split('\n').map((line) => `+${line}`);
      const header = `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}`;
      return `${header}\n@@ -${startLine - 1},0 +${startLine},${lines.length} @@\n${lines.join('\n')}\n`;
    })
    .join('');
}
