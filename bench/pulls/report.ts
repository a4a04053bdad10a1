import type { Options } from '../../src/config/schema.js';
import { rankOfCause, shareText, thresholdsOf, type Answered } from '../../src/trial/score.js';
import { median } from '../accuracy/metrics.js';
import { markdownTable } from '../table.js';
import { isSmall, type Pull } from './case.js';
import { KINDS } from './manifest.js';
import { LANGUAGES } from './packages.js';
import type { CheckedProof } from './proofs.js';
import type { Mode } from './replay.js';

export interface Result extends Answered {
  pull: Pull;
  proofs: CheckedProof[];
  unguidedRuns: number;
}

type Results = readonly Result[];

/** The cases in which the pull request made tests fail. The headline counts these. */
const isBroken = ({ pull }: Result) => pull.kind !== 'red-base' && pull.kind !== 'build';
const share = <Item>(items: readonly Item[], holds: (item: Item) => boolean) =>
  shareText(items.filter(holds).length, items.length);
const middle = (values: number[]) => (values.length > 0 ? String(median(values)) : 'none');

export function pullsReport(results: Results, mode: Mode, options: Options): string {
  const sides = [true, false].map((locked) => ({
    locked,
    own: results.filter(({ pull }) => pull.locked === locked),
  }));
  return sides
    .filter(({ own }) => own.length > 0)
    .flatMap(({ locked, own }) => [
      `## ${locked ? 'Locked' : 'Open'} packages, ${mode}: ${own.length} cases`,
      rankTable(own, options),
      thresholdTable(own, options),
      markdownTable(
        ['Measure', 'Result'],
        [...generalRows(own, mode), ...(mode === 'quick-start' ? proofRows(own) : [])],
      ),
    ])
    .join('\n\n');
}

function rankTable(results: Results, options: Options): string {
  const broken = results.filter(isBroken);
  const rows: [string, Results][] = [
    ['The pull request broke tests', broken],
    ...Object.values(LANGUAGES).map((language): [string, Results] => [
      `  ${language}`,
      broken.filter(({ pull }) => pull.language === language),
    ]),
    ['  1 to 3 hunks', broken.filter(({ pull }) => isSmall(pull))],
    ['  more hunks', broken.filter(({ pull }) => !isSmall(pull))],
    ...KINDS.map((kind): [string, Results] => [kind, results.filter(({ pull }) => pull.kind === kind)]),
  ];
  return markdownTable(
    ['Cases', 'First', 'Top 3', 'Top 5', 'Comments right'],
    rows
      .filter(([, own]) => own.length > 0)
      .map(([title, own]) => {
        const { right = 0, comments = 0 } =
          thresholdsOf(own, options).find((row) => row.minConfidence === options.minConfidence) ?? {};
        return [
          title,
          ...[1, 3, 5].map((top) => share(own, (result) => rankOfCause(result) <= top)),
          shareText(right, comments),
        ];
      }),
  );
}

/** A wrong comment counts in a case of any kind. Only a pull request that broke tests calls for one. */
function thresholdTable(results: Results, options: Options): string {
  const broken = results.filter(isBroken);
  const ofBroken = thresholdsOf(broken, options);
  return markdownTable(
    ['min-confidence', 'Comments right, all kinds', 'Cases with a comment, of those that broke tests'],
    thresholdsOf(results, options).map(({ minConfidence, right, comments }, row) => [
      `${minConfidence}${minConfidence === options.minConfidence ? ' (in force)' : ''}`,
      shareText(right, comments),
      shareText(ofBroken[row]?.commented ?? 0, broken.length),
    ]),
  );
}

export function rerunWorked({ diagnosis: { stages } }: Result): boolean {
  return stages.rerun !== null && stages.coverage === 'failing-tests';
}

function generalRows(results: Results, mode: Mode): string[][] {
  const builds = results.filter(({ pull }) => pull.kind === 'build');
  const tested = results.filter(({ pull }) => pull.kind !== 'build');
  const data = results.filter(({ pull }) => pull.kind === 'constant' || pull.kind === 'resource');
  const isFirst = (result: Result) => rankOfCause(result) === 1;
  const pointsAtFile = ({ diagnosis, faults }: Result) =>
    [diagnosis.suspects[0]?.path, diagnosis.failures[0]?.location?.path].includes(faults[0]?.path);
  const rerun = [
    ['The re-run worked', share(tested, rerunWorked)],
    ['A sure failure was called flaky', share(tested, ({ diagnosis }) => diagnosis.flaky.length > 0)],
  ];
  return [
    ...(mode === 'no-rerun' ? [] : rerun),
    ['A constant or resource came first', share(data, isFirst)],
    [
      'The same, with more than 3 hunks',
      share(
        data.filter(({ pull }) => !isSmall(pull)),
        isFirst,
      ),
    ],
    [
      'A broken build was reported as one',
      share(builds, ({ diagnosis }) => diagnosis.outcome === 'build-failed'),
    ],
    ['A broken build was traced to its file', share(builds, pointsAtFile)],
    [
      'Failing tests were called a broken build',
      share(tested, ({ diagnosis }) => diagnosis.outcome === 'build-failed'),
    ],
  ];
}

function proofRows(results: Results): string[][] {
  const has = (by: CheckedProof['by']) => (result: Result) => result.proofs.some((proof) => proof.by === by);
  const inDiff = results.filter((result) => isBroken(result) && result.pull.inDiff);
  const provable = inDiff.filter(({ pull }) => pull.onBase === 'passes');
  const proved = results.filter(has('undo'));
  const proofs = results.flatMap((result) => result.proofs);
  const undos = proofs.filter(({ by }) => by === 'undo');
  const redBases = results.filter(({ pull }) => pull.kind === 'red-base');
  const isExcused = ({ diagnosis }: Result) => diagnosis.failures.some(({ onBase }) => onBase === 'fails');
  const runsOf = (own: Results) =>
    `${middle(own.map(({ diagnosis }) => diagnosis.stages.experiments))} against ${middle(own.map((result) => result.unguidedRuns))}`;
  const unproved = results.filter((result) => isBroken(result) && !has('undo')(result));
  return [
    ['Proved, of the causes in the diff whose tests pass on the base', share(provable, has('undo'))],
    [
      'Proved, of the causes in the diff that fail new tests',
      share(
        inDiff.filter((result) => !provable.includes(result)),
        has('undo'),
      ),
    ],
    ['Patches that work when applied afresh', share(proofs, ({ works }) => works)],
    ['Undos that hold a faulty line', share(undos, ({ holdsFault }) => holdsFault)],
    ['Lines of an undo, median', middle(undos.map(({ size }) => size))],
    [
      'A red base was recognised',
      share(redBases, ({ diagnosis }) => diagnosis.outcome === 'already-failing'),
    ],
    ['A guilty change was excused, for any test', share(results.filter(isBroken), isExcused)],
    ['Test runs for a proof against simulated delta debugging, medians', runsOf(proved)],
    ['The same, with more than 3 hunks', runsOf(proved.filter(({ pull }) => !isSmall(pull)))],
    ['A tested fix, of the cases with no undo', share(unproved, has('fix'))],
  ];
}

/** A line for each case. */
export function casesTable(results: Results): string {
  return markdownTable(
    ['Case', 'Kind', 'Hunks', 'On base', 'Rank', 'First', 'Outcome', 'Re-run', 'Runs', 'Proofs'],
    results.map((result) => {
      const { pull, diagnosis, proofs } = result;
      const rank = rankOfCause(result);
      const faults = proofs.map(
        ({ size, works, holdsFault }) =>
          `${size} lines${works ? '' : ', fails'}${holdsFault ? '' : ', elsewhere'}`,
      );
      return [
        pull.id,
        pull.kind,
        pull.hunks,
        pull.onBase ?? '',
        rank === Infinity ? 'none' : rank,
        diagnosis.suspects[0]?.confidence.toFixed(2) ?? '',
        diagnosis.outcome,
        rerunWorked(result) ? 'yes' : 'no',
        diagnosis.stages.experiments,
        faults.join('; '),
      ].map(String);
    }),
  );
}
