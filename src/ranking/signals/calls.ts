import type { Target } from '../../code/call-graph.js';
import { callsIn, statementAt, statementsFeeding } from '../../evidence/statements.js';
import { qualifiedName, type Call, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import { moduleName } from '../candidate-index.js';
import { relevanceOfLine, type Clues } from './clues.js';
import { flowFrom, onLogScale, pathsFrom } from './reach.js';
import type { Signals } from './signal.js';

/** Below this, a chain of calls is too doubtful to state as a fact. */
const STRENGTH_WORTH_TELLING = 0.15;
const FAINT_PATH = 0.01;

/** Where the test's calls lead. */
export const callSignals: Signals<Clues> = {
  nearFailingLine: {
    measure: (clues) =>
      clues.index.sparse([...pathsFromTest(clues)].map(([method, path]) => [method, path.strength])),
    oneIsEnough: true,
    reason(value, method, clues) {
      if (value < STRENGTH_WORTH_TELLING || clues.frames.some((frame) => frame.method === method))
        return undefined;
      const isOnLine = calledOnFailingLines(clues).some(
        (target) => target.method === method && target.share >= 0.5,
      );
      if (isOnLine) return 'called on the failing line';
      const { through, isSure } = pathsFromTest(clues).get(method) ?? {};
      if (!isSure) return undefined;
      if (!through) return 'called by the test';
      if (!mayKnow(through, method, clues)) return undefined;
      const isOverload = qualifiedName(through) === qualifiedName(method);
      return `reached from the test through ${isOverload ? 'an overload' : qualifiedName(through)}`;
    },
  },

  /** On a logarithmic scale, so that the mean favours what every failing test reaches, however remotely. */
  reachedByFailingTests: {
    measure(clues) {
      const called = [...pathsFromTest(clues)].map(([method, { strength }]) => [method, strength] as const);
      const strengths = clues.index.sparse([
        ...called,
        ...clues.frames.map(({ method }) => [method, 1] as const),
      ]);
      return onLogScale(strengths, FAINT_PATH);
    },
  },

  feedsFailingLine: {
    measure(clues) {
      const feeding = clues.failingStatement ? statementsFeeding(clues.failingStatement) : [];
      const earlier = feeding.flatMap(([statement, relevance]) =>
        callsIn(statement).flatMap((call) => targetsOf(call, statement.method, relevance, clues)),
      );
      return flowFrom([...earlier, ...calledOnFailingLines(clues)], clues.index);
    },
  },
};

/** Calls are matched by name, so `list.add` can seem to reach the one `add` of the project. */
function mayKnow(caller: Unit, { path, owners, name }: Unit, { index }: Clues): boolean {
  const owner = owners.at(-1);
  const isPlainCall = caller.calls.some(
    (call) => call.name === name && [undefined, 'this', 'self'].includes(call.receiver),
  );
  const text = index.files.get(caller.path)?.text ?? '';
  return (
    isPlainCall ||
    (owner === undefined
      ? text.includes(moduleName(path)) || caller.path.endsWith('.go')
      : text.includes(owner))
  );
}

export const pathsFromTest = oncePer((clues: Clues) => {
  const { test } = clues.failure;
  const starts = clues.calls.flatMap((call) =>
    test ? targetsOf(call, test, relevanceOfLine(call.line, clues), clues) : [],
  );
  return pathsFrom(starts, clues.index);
});

/** The production methods called by the statements that were running in the test and its helpers. */
const calledOnFailingLines = oncePer((clues: Clues) =>
  clues.failure.chain
    .flatMap(({ frames }) => frames)
    .flatMap(({ method, line, inTest }) => (inTest && line !== undefined ? statementAt(method, line) : []))
    .flatMap((statement) => callsIn(statement).flatMap((call) => targetsOf(call, statement.method, 1, clues)))
    .filter(({ method }) => clues.index.has(method)),
);

function targetsOf(call: Call, caller: Unit, relevance: number, { index }: Clues): Target[] {
  return index.graph
    .targetsOf(call, caller)
    .map(({ method, share }) => ({ method, share: share * relevance }));
}
