import type { TestId } from '../model/failure.js';
import type { TestRun } from '../model/test-run.js';
import { textOrEmpty } from '../reports/project-files.js';
import type { FileContents } from '../runners/sandbox.js';
import type { SelectedTest } from '../runners/tool.js';
import type { Experimenter, Subject } from './experiments.js';
import { outcomeIn } from './project-rerun.js';

/** Each round is a pass with the patch and a failure without. A test that tosses a coin gets through one in four. */
const ROUNDS_FOR_CHANCE = 4;
const MAX_FILES_READ = 200;
const MAX_BREAKS = 20;
const DRAWS_LOTS = /(random|\brand\.|shuffle)[\w.]{0,30}\(/i;
const DEPENDS_ON_TIMING =
  /\.now\(|new Date\(\)|\btime\.(time|monotonic|Since)|nanoTime|currentTimeMillis|sleep|setTimeout|hrtime|thread|\bgo func/i;

export interface Claim {
  files: FileContents;
  /** They have passed with the files once, but for those beyond the sample. */
  tests: readonly TestId[];
  /** Set when the patch seems to have nothing to do with them. */
  isUnlikely: boolean;
}

export interface Confirmation {
  /** The tests that passed every time with the patch, and failed every time without. */
  passes: TestId[];
  breaks: string[] | null;
}

/** Runs the tests again with each patch, and then without any, which shows that the patches made the difference. */
export async function confirm(
  experimenter: Experimenter,
  claims: readonly Claim[],
  others: readonly SelectedTest[],
): Promise<Confirmation[]> {
  const isChancy = ({ tests, isUnlikely }: Claim) =>
    isUnlikely ||
    experimenter.subjects.some(
      (subject) => !subject.isExtra && tests.includes(subject.id) && mayVary(subject, experimenter),
    );
  const confirmations = claims.map(({ tests }): Confirmation => ({ passes: [...tests], breaks: null }));
  const rounds = claims.map((claim) => (isChancy(claim) ? ROUNDS_FOR_CHANCE : 1));
  for (let round = 0; ; round++) {
    const open = confirmations.filter(
      ({ passes }, index) => passes.length > 0 && round < (rounds[index] ?? 0),
    );
    if (open.length === 0) return confirmations;
    for (const confirmation of open) {
      const files = claims[confirmations.indexOf(confirmation)]?.files ?? new Map<string, never>();
      let run = await experimenter.run(files, round === 0 ? others : []);
      if (round === 0) confirmation.breaks = brokenIn(run, others);
      // A neighbour that the patch makes hang or crash takes the others with it.
      if (round === 0 && others.length > 0 && run.status !== 'complete') run = await experimenter.run(files);
      const { passed } = experimenter.answerOf(run);
      confirmation.passes = confirmation.passes.filter((id) => passed.has(id));
    }
    if (open.every(({ passes }) => passes.length === 0)) continue;
    const control = await experimenter.run(new Map());
    for (const confirmation of open) {
      confirmation.passes = confirmation.passes.filter((id) => outcomeIn(control, id)?.result === 'failed');
    }
  }
}

export function brokenIn(run: TestRun, others: readonly SelectedTest[]): string[] | null {
  if (!others.some(({ id }) => outcomeIn(run, id))) return null;
  const broken = others.filter(({ id }) => outcomeIn(run, id)?.result === 'failed');
  return broken
    .slice(0, MAX_BREAKS)
    .map(({ className, name }) => [className, name].filter(Boolean).join('.'));
}

/** Whether the test reads the clock, runs code that draws lots, or failed with other numbers than in the build. */
function mayVary({ failure, coverage, message = '' }: Subject, { inquiry }: Experimenter): boolean {
  const code = failure.test?.code ?? '';
  if (DRAWS_LOTS.test(code) || DEPENDS_ON_TIMING.test(code)) return true;
  const numbersIn = (text: string) => text.slice(0, 200).match(/(?<![\w@])\d+(?!\w)/g) ?? [];
  if (
    numbersIn(message).some((number) => !failure.message.includes(number) && !failure.trace.includes(number))
  )
    return true;
  return [...(coverage ?? [])]
    .filter(([, lines]) => lines.size > 0)
    .slice(0, MAX_FILES_READ)
    .some(([path, lines]) =>
      textOrEmpty(inquiry.tree.workspace, path)
        .split('\n')
        .some((line, index) => lines.has(index + 1) && DRAWS_LOTS.test(line)),
    );
}
