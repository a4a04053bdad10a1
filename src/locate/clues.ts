import type { Target } from '../code/call-graph.js';
import type { Call, Method } from '../code/language.js';
import { codeBetween } from '../code/methods.js';
import type { CandidateIndex } from './candidate-index.js';
import { productionFrames, type OwnFrame, type TracedFailure } from './traced-failure.js';

const MAX_STATEMENT_LINES = 12;
const MAX_MESSAGE_LENGTH = 2000;

/** What one failure offers to the signals. */
export interface Clues {
  failure: TracedFailure;
  index: CandidateIndex;
  /** The messages of the exception and its causes. */
  message: string;
  /** The test up to the end of the failing statement; the rest never ran. */
  testCode: string;
  /** The statements that were running in the test and its helpers. */
  failingStatements: Statement[];
  frames: OwnFrame[];
}

export interface Statement {
  method: Method;
  startLine: number;
  endLine: number;
  code: string;
}

export function cluesOf(failure: TracedFailure, index: CandidateIndex): Clues {
  const { test, failingLine, chain } = failure;
  const testFrames = chain.flatMap(({ frames }) => frames.filter((frame) => frame.inTest));
  const causes = chain.slice(1).map(({ heading }) => heading);
  const lastLine = test && failingLine ? statementAt(test, failingLine).endLine : Infinity;
  return {
    failure,
    index,
    message: [failure.message, ...causes].map((text) => text.slice(0, MAX_MESSAGE_LENGTH)).join('\n'),
    testCode: test ? codeBetween(test, test.startLine, lastLine) : '',
    failingStatements: testFrames.flatMap(({ method, line }) => (line ? statementAt(method, line) : [])),
    frames: productionFrames(failure),
  };
}

/** The line and those that continue it, told by their brackets. */
export function statementAt(method: Method, startLine: number): Statement {
  const lines = codeBetween(method, startLine, startLine + MAX_STATEMENT_LINES).split('\n');
  let open = 0;
  const last = lines.findIndex((line) => (open += line.split('(').length - line.split(')').length) <= 0);
  const kept = lines.slice(0, Math.max(0, last) + 1);
  return { method, startLine, endLine: startLine + kept.length - 1, code: kept.join('\n') };
}

export function targetsIn({ method, startLine, endLine }: Statement, index: CandidateIndex): Target[] {
  const within = (call: Call) => startLine <= call.line && call.line <= endLine;
  return method.calls.filter(within).flatMap((call) => index.graph.targetsOf(call, method));
}
