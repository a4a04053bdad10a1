import { diffLinesOf, type Change } from '../model/change.js';
import { productionFrames, type Place, type TracedFailure } from './traced-failure.js';

/** A cause other than a bug in the production code. */
export interface Verdict {
  kind: 'outdated-test' | 'environment';
  reason: string | null;
  /** The changed line that the verdict rests on. It stays the first suspect, since it may as well be a mistake. */
  place?: Place;
}

interface Symptom {
  pattern: RegExp;
  reason: string;
  /** An endless loop shows the same way, so the symptom counts only when no production code was running. */
  codeCanCauseIt?: boolean;
  /** A wrong host or port shows the same way. */
  isAboutAddress?: boolean;
}

const SYMPTOMS: readonly Symptom[] = [
  {
    pattern:
      /UnknownHostException|\b(ENOTFOUND|EAI_AGAIN|gaierror)\b|no such host|failure in name resolution/i,
    reason: 'A host name could not be resolved.',
    isAboutAddress: true,
  },
  {
    pattern: /\bConnectException|Connection ?Refused|\bECONNREFUSED\b|NoRouteToHost|network is unreachable/i,
    reason: 'A service that the test needs could not be reached.',
    isAboutAddress: true,
  },
  {
    pattern:
      /SocketTimeoutException|HttpConnectTimeout|\b(ETIMEDOUT|ECONNRESET)\b|connection (reset|timed out)|i\/o timeout/i,
    reason: 'A network connection timed out or was reset.',
    isAboutAddress: true,
  },
  {
    pattern: /valid Docker environment|connect to the Docker daemon/i,
    reason: 'Docker is not available to the test.',
  },
  {
    pattern: /address already in use|\bEADDRINUSE\b/i,
    reason: 'A port that the test needs was taken.',
    isAboutAddress: true,
  },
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
const ASSERTION =
  /^\S*(Assertion|ComparisonFailure)|^assert\b|\bexpect(ed\b|\()|DID NOT RAISE|\bwant(ed)?\b/i;
const MAX_TEXT_LENGTH = 1000;

const HOST_SETTING =
  /(?:(?:host|hostname|server|address|domain)["']?\s?[:=]\s?["']?|:\/\/(?:[^\s@/]{1,200}@)?)([\w.-]+)/gi;
const PORT_SETTING =
  /(?:(?:\b[Pp]ort|_port|[a-z]Port|PORT)\W{1,6}|[\w\]]:|["']:(?=\d+["'])|(?:localhost|\.\d)["'], )(\d{2,5})\b/g;
/** Every project's, so that it ties no line to a failure. */
const OWN_MACHINE = /^(localhost|127\.0\.0\.1|0\.0\.0\.0)$/;
const NAMES_ADDRESS =
  /[\w\]]:\d{2,5}\b(?!:)|port=\d|(UnknownHostException:|ENOTFOUND|EAI_AGAIN|lookup|resolve|host name) ["']?\w/;
const PROSE_FILE = /\.(md|rst|txt|adoc|lock|sum)$|-lock\.\w+$/;

/** Tells the plain signs that a failure's cause lies outside the code, and outside the change. */
export function environmentJudge(
  change: Change | undefined,
): (failure: TracedFailure) => Verdict | undefined {
  let addresses: string[] | undefined;
  return (failure) => {
    const headings = [
      `${failure.type ?? ''} ${failure.message}`,
      ...failure.chain.map(({ heading }) => heading),
    ]
      .map((heading) => heading.trim().slice(0, MAX_TEXT_LENGTH))
      .filter((heading) => !ASSERTION.test(heading));
    const wasInCode = productionFrames(failure).length > 0;
    const symptom = SYMPTOMS.find(
      ({ pattern, codeCanCauseIt }) =>
        !(codeCanCauseIt && wasInCode) && headings.some((text) => pattern.test(text)),
    );
    if (symptom?.isAboutAddress && isNamed((addresses ??= changedAddresses(change)), headings.join('\n')))
      return undefined;
    return symptom && { kind: 'environment', reason: symptom.reason };
  };
}

/** Java and Python often do not say which address refused them. Then any that changed may be the one. */
function isNamed(addresses: readonly string[], text: string): boolean {
  const words = new Set(text.split(/[^\w.-]+/).map((word) => word.replace(/\.$/, '')));
  if (addresses.some((address) => words.has(address) && !OWN_MACHINE.test(address))) return true;
  return addresses.length > 0 && !NAMES_ADDRESS.test(text);
}

/** The hosts and ports that the change brings in or takes away. */
function changedAddresses(change: Change | undefined): string[] {
  return (change?.files ?? [])
    .filter(({ path }) => !PROSE_FILE.test(path))
    .flatMap((file) => {
      const side = (wanted: string) =>
        new Set(diffLinesOf(file).flatMap(({ kind, text }) => (kind === wanted ? addressesIn(text) : [])));
      const [added, removed] = [side('added'), side('removed')];
      return [...added, ...removed].filter((address) => added.has(address) !== removed.has(address));
    });
}

function addressesIn(line: string): string[] {
  if (/^\s*(\/\/|#|\/?\*)/.test(line)) return [];
  const text = line.slice(0, MAX_TEXT_LENGTH);
  return [...text.matchAll(HOST_SETTING), ...text.matchAll(PORT_SETTING)].map(([, address = '']) => address);
}
