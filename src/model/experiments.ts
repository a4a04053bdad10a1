import type { FailureSummary, Proof } from './diagnosis.js';
import type { TestId } from './failure.js';
import type { Unit } from './unit.js';

/** What running the failing tests on the base showed. */
export interface BaseAnswer {
  runs: number;
  onBase: Record<TestId, NonNullable<FailureSummary['onBase']>>;
}

/** A patch with which these tests passed twice, while they failed without it. */
export interface Proved extends Omit<Proof, 'passes'> {
  passes: TestId[];
  /** What the patch touches, the likeliest first. */
  units: Share[];
}

export interface Share {
  unit: Unit;
  line: number;
  /** The probability that it holds the bug. */
  share: number;
}

/** Where experiments that gave no proof place the cause. With no unit, they speak against every suspect. */
export interface Narrowed {
  tests: TestId[];
  units: Share[];
  reason: string;
}

export interface Findings {
  runs: number;
  proofs: Proved[];
  narrowed: Narrowed[];
}
