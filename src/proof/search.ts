import type { TestId } from '../model/failure.js';

/** The first guess takes the likeliest parts until it holds this share of the suspicion. */
const SHARE_PER_GUESS = 0.4;
/** Among so few, trying each alone takes fewer runs than halving and then checking. */
const MAX_TRIED_ALONE = 3;
const MAX_REPAIRS = 3;

/** What the tests did with some steps undone. */
export interface Answer {
  passed: ReadonlySet<TestId>;
  /** The tests of which it says nothing, as when the code did not compile. */
  unresolved: ReadonlySet<TestId>;
  output: string;
}

export interface Oracle<Step> {
  /** Gives a remembered answer for steps that it was asked about before. */
  ask(undone: ReadonlySet<Step>): Promise<Answer>;
  /** The steps, and those without which they cannot be undone. */
  close(steps: Iterable<Step>): ReadonlySet<Step>;
  /** More steps to undo, after these proved not to stand alone. */
  widen(undone: ReadonlySet<Step>, answer: Answer): ReadonlySet<Step>;
  sizeOf(step: Step): number;
}

/** Steps that are tried together, and how likely they are to hold the cause. */
export interface Part<Step> {
  steps: readonly Step[];
  weight: number;
}

export interface Rules {
  /** Whether to undo more when an attempt does not compile, and to settle for some of the tests. */
  isCoarse: boolean;
  maxAttempts: number;
}

/** Looks for the fewest steps whose undoing makes some of the tests pass. An error leaves `best` as far as it got. */
export class Search<Step> {
  private attempts = 0;

  constructor(
    private readonly oracle: Oracle<Step>,
    /** Narrows to the tests that pass with `best`, so that two bugs are not taken for one. */
    public tests: readonly TestId[],
    public best?: ReadonlySet<Step>,
  ) {}

  /** For when no passing state is known: tries each set of steps alone, until one passes. */
  async guess(guesses: readonly (readonly Step[])[]): Promise<void> {
    for (const steps of guesses) if (!this.best && steps.length > 0) await this.attempt(steps, true);
  }

  /**
   * Undoing all of `parts` is known to pass. The shortest passing run of the likeliest parts ends in one that is
   * needed; then the same is asked of those before it, until the needed ones pass alone.
   */
  async reduce(parts: readonly Part<Step>[], { isCoarse, maxAttempts }: Rules): Promise<void> {
    const needed: Part<Step>[] = [];
    let pool = parts.toSorted((a, b) => b.weight - a.weight);
    const triedAlone = new Set<Part<Step>>();
    const limit = this.attempts + maxAttempts;
    const attempt = (some: readonly Part<Step>[]) =>
      this.attempt(
        some.flatMap(({ steps }) => steps),
        isCoarse,
      );
    while (pool.length > 0 && this.attempts < limit) {
      if (needed.length > 0 && (await attempt(needed)) === 'passes') break;
      let [failing, passing] = [0, pool.length];
      while (passing - failing > 1 && this.attempts < limit) {
        if (needed.length === 0 && passing - failing <= MAX_TRIED_ALONE) {
          for (const part of pool.slice(failing, passing).filter((one) => !triedAlone.has(one))) {
            triedAlone.add(part);
            if ((await attempt([part])) === 'passes') return;
          }
        }
        const length = middleOf(pool, failing, passing);
        const result = await attempt([...needed, ...pool.slice(0, length)]);
        const last = pool[failing];
        if (result === 'passes') passing = length;
        else if (result === 'unresolved' && length === failing + 1 && last?.weight) {
          // Left among the first, it would spoil every later attempt.
          pool = pool.toSpliced(failing, 1).toSpliced(passing - 1, 0, { ...last, weight: 0 });
        } else failing = length;
      }
      needed.push(...pool.slice(passing - 1, passing));
      pool = pool.slice(0, passing - 1);
    }
    // The parts that were found first may only have made up for a wrong guess.
    if (needed.length > 1 && this.attempts < limit) await attempt(needed.slice(1));
  }

  private async attempt(
    steps: readonly Step[],
    isCoarse: boolean,
  ): Promise<'passes' | 'fails' | 'unresolved'> {
    const { oracle } = this;
    let undone = oracle.close(steps);
    for (let repair = 0; ; repair++) {
      this.attempts++;
      const answer = await oracle.ask(undone);
      const passed = this.tests.filter((id) => answer.passed.has(id));
      if (passed.length >= (isCoarse ? 1 : this.tests.length)) {
        if (!this.best || this.sizeOf(undone) <= this.sizeOf(this.best))
          [this.best, this.tests] = [undone, passed];
        return 'passes';
      }
      if (!this.tests.every((id) => answer.unresolved.has(id))) return 'fails';
      const wider = isCoarse && repair < MAX_REPAIRS ? oracle.close(oracle.widen(undone, answer)) : undone;
      if (wider.size === undone.size) return 'unresolved';
      undone = wider;
    }
  }

  private sizeOf(steps: ReadonlySet<Step>): number {
    return [...steps].reduce((sum, step) => sum + this.oracle.sizeOf(step), 0);
  }
}

/** A length between the two, which are both known. */
function middleOf(pool: readonly Part<unknown>[], shortest: number, longest: number): number {
  const weights = pool.slice(shortest, longest).map(({ weight }) => weight);
  let left = weights.reduce((sum, weight) => sum + weight, 0) * SHARE_PER_GUESS;
  const taken = weights.findIndex((weight) => (left -= weight) <= 0) + 1;
  return Math.min(shortest + Math.max(1, taken), longest - 1);
}
