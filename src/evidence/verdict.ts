import { productionFrames, type TracedFailure } from './traced-failure.js';

/** A cause other than a bug in the production code. */
export interface Verdict {
  kind: 'outdated-test' | 'environment';
  reason: string | null;
}

interface Symptom {
  pattern: RegExp;
  reason: string;
  /** An endless loop shows the same way, so the symptom counts only when no production code was running. */
  codeCanCauseIt?: boolean;
}

const SYMPTOMS: readonly Symptom[] = [
  {
    pattern:
      /UnknownHostException|\b(ENOTFOUND|EAI_AGAIN|gaierror)\b|no such host|failure in name resolution/i,
    reason: 'A host name could not be resolved.',
  },
  {
    pattern: /\bConnectException|Connection ?Refused|\bECONNREFUSED\b|NoRouteToHost|network is unreachable/i,
    reason: 'A service that the test needs could not be reached.',
  },
  {
    pattern:
      /SocketTimeoutException|HttpConnectTimeout|\b(ETIMEDOUT|ECONNRESET)\b|connection (reset|timed out)|i\/o timeout/i,
    reason: 'A network connection timed out or was reset.',
  },
  {
    pattern: /valid Docker environment|connect to the Docker daemon/i,
    reason: 'Docker is not available to the test.',
  },
  { pattern: /address already in use|\bEADDRINUSE\b/i, reason: 'A port that the test needs was taken.' },
  { pattern: /no space left on device|\bENOSPC\b/i, reason: 'The disk was full.' },
  {
    pattern: /OutOfMemoryError|\bMemoryError\b|out of memory|cannot allocate memory/i,
    reason: 'The test ran out of memory.',
    codeCanCauseIt: true,
  },
  {
    pattern: /TestTimedOutException|timed out (after|in) \d|exceeded timeout of \d|Timeout >\d/i,
    reason: 'The test ran out of time.',
    codeCanCauseIt: true,
  },
];

/** An assertion may quote any of the symptoms as its expected or actual value. */
const ASSERTION = /^\S*(Assertion|ComparisonFailure)|^assert\b|\bexpect(ed\b|\()/i;
const MAX_HEADING_LENGTH = 1000;

/** The plain signs that a failure's cause lies outside the code. */
export function environmentVerdict(failure: TracedFailure): Verdict | undefined {
  const headings = [
    `${failure.type ?? ''} ${failure.message}`,
    ...failure.chain.map(({ heading }) => heading),
  ]
    .map((heading) => heading.trim().slice(0, MAX_HEADING_LENGTH))
    .filter((heading) => !ASSERTION.test(heading));
  const wasInCode = productionFrames(failure).length > 0;
  const symptom = SYMPTOMS.find(
    ({ pattern, codeCanCauseIt }) =>
      !(codeCanCauseIt && wasInCode) && headings.some((text) => pattern.test(text)),
  );
  return symptom && { kind: 'environment', reason: symptom.reason };
}
