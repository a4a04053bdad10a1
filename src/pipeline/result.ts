import type { Evidence } from '../evidence/evidence.js';
import type { Group } from '../evidence/symptoms.js';
import type { TracedFailure } from '../evidence/traced-failure.js';
import type { Diagnosis, FailureSummary, FailureGroup } from '../model/diagnosis.js';
import type { Failure, TestResults } from '../model/failure.js';
import { truncate } from '../system/text.js';
import type { Finding } from './rank-groups.js';
import { mergeSuspects } from './suspects.js';

const MAX_MESSAGE_LENGTH = 2000;

/** The result of a run with nothing to localise. The others add to it, and `withOutcomes` comes last. */
export function resultWithoutFailures(tests: TestResults): Diagnosis {
  return {
    schemaVersion: 1,
    status: tests.reports.length === 0 ? 'no-reports' : 'no-failures',
    outcome: 'unsure',
    commandFailed: false,
    gap: null,
    testCount: tests.testCount,
    failures: [],
    flaky: tests.flaky.map((test) => ({ ...summaryOf(test), passedOn: 'retry' })),
    groups: [],
    suspects: [],
    stages: {
      encoder: null,
      llm: null,
      described: false,
      reranked: false,
      coverage: 'none',
      rerun: null,
      diff: false,
      experiments: 0,
    },
    usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
    warnings: [],
  };
}

export function resultOf(
  tests: TestResults,
  evidence: Pick<Evidence, 'failures' | 'runs' | 'changed'>,
  { findings, leftOut }: { findings: readonly Finding[]; leftOut: readonly Group[] },
  top: number,
): Diagnosis {
  const base = resultWithoutFailures(tests);
  const positions = new Map(evidence.failures.map(({ id }, position) => [id, position]));
  const indexesOf = (failures: readonly Failure[]) =>
    failures.map(({ id }) => positions.get(id) ?? 0).sort((a, b) => a - b);
  const suspects = mergeSuspects(findings, { ...evidence, indexesOf }, top);
  const summarise = (
    group: Group,
    { description, verdict = group.verdict }: Partial<Finding>,
    otherwise: FailureGroup['verdict'],
  ): FailureGroup => ({
    failures: indexesOf(group.failures),
    description: description ?? null,
    verdict: verdict?.kind ?? otherwise,
    verdictReason: verdict?.reason ?? null,
    outcome: 'unsure',
  });
  const modelOf = (stage: keyof Finding['used']) =>
    findings.map(({ used }) => used[stage]).find(Boolean) ?? null;
  return {
    ...base,
    status:
      evidence.failures.length === 0 ? 'no-failures' : suspects.length > 0 ? 'located' : 'no-candidates',
    flaky: [
      ...base.flaky,
      ...tests.failures
        .filter(({ id }) => !positions.has(id))
        .map((test) => ({ ...summaryOf(test), passedOn: 'rerun' as const })),
    ],
    failures: evidence.failures.map(failureOf),
    groups: [
      ...findings.map((finding) => summarise(finding.group, finding, 'code')),
      ...leftOut.map((group) => summarise(group, {}, 'not-analysed')),
    ],
    suspects,
    stages: {
      ...base.stages,
      encoder: modelOf('encoder'),
      llm: modelOf('rerank') ?? modelOf('describe'),
      described: modelOf('describe') !== null,
      reranked: modelOf('rerank') !== null,
      coverage: evidence.runs.scope,
      rerun: evidence.runs.rerunTool ?? null,
      diff: evidence.changed !== undefined,
    },
  };
}

function summaryOf({ name, className, message }: Failure) {
  return { name, className, message: truncate(message, MAX_MESSAGE_LENGTH) };
}

export function failureOf(failure: TracedFailure): FailureSummary {
  const { test, failingLine, type, legs } = failure;
  const location = test ? { path: test.path, line: failingLine ?? test.startLine } : null;
  return {
    kind: failure.kind,
    ...summaryOf(failure),
    type: type ?? null,
    location,
    legs,
    onBase: null,
    rootCause: failure.rootCause ?? null,
    reproduce: null,
  };
}
