import type { Options } from '../config/schema.js';
import { counted } from '../system/text.js';
import { proofOf, rankOfCause, shareText, thresholdsOf, type Threshold } from './score.js';
import type { Trial } from './trial.js';

/** The share of comments that should be right. */
const WANTED = 0.9;
/** With fewer comments, one wrong one decides. */
const FEWEST_COMMENTS = 10;
const Z_95 = 1.96;

const ENDINGS: Record<Trial['endedBy'], string> = {
  cases: '',
  time: 'The time was up; --time-limit gives more.',
  history: 'The recent commits had no more to give.',
  interrupt: 'The trial was interrupted.',
};

export function summaryOf({ cases, wasted, redCommits, endedBy }: Trial, options: Options): string {
  const leftOut = [
    wasted > 0 && `${counted(wasted, 'other slip')} failed no test, did not build or looped.`,
    redCommits > 0 && `${counted(redCommits, 'commit')} failed without a slip.`,
    ENDINGS[endedBy],
  ].filter(Boolean);
  if (cases.length === 0) {
    const hint =
      wasted > 0
        ? 'Check that the command tests the code of the folder that it runs in.'
        : endedBy === 'history' && 'None adds a line to a function in a language that farloc reads.';
    return ['No case was made.', ...leftOut, hint].filter(Boolean).join(' ');
  }
  const within = (top: number) => cases.filter((one) => rankOfCause(one) <= top).length;
  const proofs = cases.flatMap((one) => proofOf(one) ?? []);
  const [low, high] = plausibleRange(within(1), cases.length).map((share) => Math.round(100 * share));
  const thresholds = thresholdsOf(
    cases.map(({ unproved, faults }) => ({ diagnosis: unproved, faults })),
    options,
  );
  return [
    [
      `${counted(cases.length, 'case')} from ${counted(new Set(cases.map(({ commit }) => commit)).size, 'commit')}.`,
      ...leftOut,
    ].join(' '),
    '',
    `The cause came first:  ${shareText(within(1), cases.length)}; the true share may be ${low}% to ${high}%`,
    `Among the first three: ${shareText(within(3), cases.length)}`,
    ...(proofs.length > 0
      ? [
          `Cases with a proof:    ${shareText(proofs.length, cases.length)}`,
          `Proofs at the slip:    ${shareText(proofs.filter((proof) => proof === 'right').length, proofs.length)}`,
          '',
          'A proved cause gets its comment at any threshold. By the ranking alone:',
        ]
      : ['']),
    row('min-confidence', 'Comments right', 'Cases with a comment'),
    ...thresholds.map(({ minConfidence, right, comments, commented }) =>
      row(
        `${minConfidence}${minConfidence === options.minConfidence ? ' (now)' : ''}`,
        shareText(right, comments),
        shareText(commented, cases.length),
      ),
    ),
    '',
    adviceFrom(thresholds, options.minConfidence),
    'Each case is one seeded slip in a changed line. Real faults are often harder.',
  ].join('\n');
}

function row(...cells: string[]): string {
  return cells
    .map((cell) => cell.padEnd(18))
    .join('')
    .trimEnd();
}

/** A sample that cannot tell is no reason for a change, and seeded slips are too easy to be a reason for a lower threshold. */
export function adviceFrom(thresholds: readonly Threshold[], current: number): string {
  const usable = thresholds.filter(
    ({ minConfidence, comments }) => minConfidence >= current && comments >= FEWEST_COMMENTS,
  );
  const best = usable.find(({ right, comments }) => right >= WANTED * comments);
  if (usable.length === 0)
    return `Keep min-confidence: ${current}. Fewer than ${FEWEST_COMMENTS} comments are too few to choose by; --cases gives more.`;
  if (best)
    return `${best.minConfidence === current ? 'Keep' : 'Set'} min-confidence: ${best.minConfidence}, at which ${best.right} of ${best.comments} comments were right.`;
  return `Set min-confidence: 1, so that only proved causes get a comment. No threshold with ${FEWEST_COMMENTS} comments or more had ${100 * WANTED}% right.`;
}

/** Wilson's 95% interval, which holds for few cases and for shares near the ends. */
export function plausibleRange(hits: number, total: number): [number, number] {
  const centre = hits + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((hits * (total - hits)) / total + Z_95 ** 2 / 4);
  return [(centre - spread) / (total + Z_95 ** 2), (centre + spread) / (total + Z_95 ** 2)];
}
