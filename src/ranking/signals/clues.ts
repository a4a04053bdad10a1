import { statementAt, type Statement } from '../../evidence/statements.js';
import { productionFrames, type OwnFrame, type TracedFailure } from '../../evidence/traced-failure.js';
import type { Call } from '../../model/unit.js';
import type { CandidateIndex } from '../candidate-index.js';

const MAX_MESSAGE_LENGTH = 2000;
/** So many lines above the failing one, a line of the test counts half. */
const HALF_RELEVANCE_LINES = 3;
/** Words that say only that something is a test. */
const TEST_WORDS = new Set(['test', 'spec', 'it', 'case']);

/** What one failure offers to the signals. */
export interface Clues {
  failure: TracedFailure;
  index: CandidateIndex;
  /** The messages of the exception and its causes. */
  message: string;
  /** The test's failing statement, or its last line when the trace does not say. */
  failingStatement: Statement | undefined;
  /** The calls that the test made before it failed. */
  calls: Call[];
  frames: OwnFrame[];
}

export function cluesOf(failure: TracedFailure, index: CandidateIndex): Clues {
  const { test, failingLine, chain } = failure;
  const causes = chain.slice(1).map(({ heading }) => heading);
  const failingStatement = test && statementAt(test, failingLine ?? test.endLine);
  return {
    failure,
    index,
    message: [failure.message, ...causes].map((text) => text.slice(0, MAX_MESSAGE_LENGTH)).join('\n'),
    failingStatement,
    calls: test?.calls.filter(({ line }) => line <= (failingStatement?.endLine ?? 0)) ?? [],
    frames: productionFrames(failure),
  };
}

/** 1 on the failing statement, and less the further above it a line of the test is. */
export function relevanceOfLine(line: number, { failingStatement }: Clues): number {
  return 1 / (1 + Math.max(0, (failingStatement?.startLine ?? line) - line) / HALF_RELEVANCE_LINES);
}

export function withoutTestWords(terms: readonly string[]): string[] {
  return terms.filter((term) => !TEST_WORDS.has(term));
}
