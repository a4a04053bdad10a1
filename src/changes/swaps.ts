import type { ChangeObject } from 'diff';

const MAX_SWAPPED_TOKENS = 3;
/** With less in common around them, two pieces of rewritten code line up by chance. */
const MIN_TOKENS_AROUND = 3;
/** What belongs to a number or a version on either side of one of its digits, with a space between tokens. */
const NUMBER_BEFORE = /(?:^| )((?:- )?(?:\d+ \. )*)$/;
const NUMBER_AFTER = /^(?:\. \d+ )*/;
const NUMBER_TOKENS = 8;

/** The tokens that went and came. Either side may be empty, as when a string loses its content. */
export interface Swap {
  before: string[];
  after: string[];
  /** Whether the block of lines around it differs in nothing else. */
  isAlone: boolean;
}

type Parts<Line> = readonly ChangeObject<{ token: string; edit: Line }[]>[];

/** The swaps in a comparison of tokens, each with the line that now holds it. */
export function swapsIn<Line>(parts: Parts<Line>): (Swap & { edit: Line })[] {
  const commonAt = (position: number) => {
    const part = parts[position];
    return part && !part.added && !part.removed ? part.value : [];
  };
  return parts.flatMap((part, first) => {
    const left = commonAt(first - 1);
    if (!(part.added || part.removed) || (first > 0 && left.length === 0)) return [];
    const next = parts[first + 1]?.added ? first + 2 : first + 1;
    const right = commonAt(next);
    const side = (kind: 'added' | 'removed') =>
      parts.slice(first, next).flatMap((one) => (one[kind] ? one.value : []));
    const [before, after] = [side('removed'), side('added')];
    const isAlone = first <= 1 && next >= parts.length - 1;
    const isAnchored = left.length + right.length >= (isAlone ? 1 : MIN_TOKENS_AROUND);
    const holder = after[0] ?? left.at(-1) ?? right[0];
    if (!holder || !isAnchored || Math.max(before.length, after.length) > MAX_SWAPPED_TOKENS) return [];
    const swap = { before: tokensOf(before), after: tokensOf(after), isAlone };
    const around = [left.slice(-NUMBER_TOKENS), right.slice(0, NUMBER_TOKENS)] as const;
    return { edit: holder.edit, ...withWholeNumbers(swap, tokensOf(around[0]), tokensOf(around[1])) };
  });
}

function tokensOf(some: readonly { token: string }[]): string[] {
  return some.map(({ token }) => token);
}

/** A rate went from 0.2 to 0.25, not from 2 to 25. */
function withWholeNumbers(swap: Swap, left: readonly string[], right: readonly string[]): Swap {
  if (![swap.before, swap.after].every((side) => /^\d/.test(side[0] ?? ''))) return swap;
  const spaced = (tokens: readonly string[]) =>
    tokens.map((token) => `${/^(\d+|[.-])$/.test(token) ? token : '?'} `).join('');
  const split = (text = '') => text.split(' ').filter(Boolean);
  const [start, end] = [NUMBER_BEFORE.exec(spaced(left))?.[1], NUMBER_AFTER.exec(spaced(right))?.[0]];
  const whole = (side: readonly string[]) => [...split(start), ...side, ...split(end)];
  return { ...swap, before: whole(swap.before), after: whole(swap.after) };
}
