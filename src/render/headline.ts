import { posix } from 'node:path';
import type { Diagnosis, Suspect } from '../model/diagnosis.js';
import {
  buildHadFailures,
  commonVerdict,
  confidentSuspects,
  mayBeRed,
  outcomeOf,
  testsRan,
} from '../model/policy.js';
import { counted } from '../system/text.js';
import { failuresAt, outlookOf, type Cause, type Outlook } from './outlook.js';
import { proofClaim } from './proof.js';
import { onBase, sentence, shortName, testName, type Quote } from './wording.js';

/** What a front end knows beyond the diagnosis. */
export interface Telling {
  minConfidence: number;
  /** The branch that the change is compared with. */
  baseName?: string | undefined;
  /** Whether farloc ran the test command itself. */
  ranCommand?: boolean;
}

/** How a format shows the untrusted parts of a headline. */
export interface Voice {
  suspect: (suspect: Suspect) => string;
  code: Quote;
  prose: Quote;
  place?: (path: string, line: number, text: string) => string;
}

/** What broke and where to look, in one line. */
export function headline(diagnosis: Diagnosis, telling: Telling, voice: Voice): string {
  const { failures } = diagnosis;
  if (failures.length === 0) return headlineWithoutFailures(diagnosis, telling);
  const outlook = outlookOf(diagnosis, telling.minConfidence);
  const outcome = outcomeOf(diagnosis, telling.minConfidence);
  const broke = `${counted(failures.length, 'test')} failed`;
  const [broken] = outlook.broken;
  const [proved, ...moreProved] = outlook.proved;
  if (broken) return brokenHeadline(broken, diagnosis, telling, voice);
  if (outcome === 'already-failing') return oldHeadline(diagnosis, onBase(telling.baseName, voice.prose));
  if (proved && moreProved.length === 0) return proofClaim(proved.proof, diagnosis);
  if (proved) return `${broke}. farloc proved ${outlook.proved.length} causes`;
  const verdict = commonVerdict(diagnosis);
  if (outcome === 'environment') return `${broke}, probably for a reason outside the code`;
  if (verdict === 'outdated-test') return `${broke} and may be out of date`;
  const [confident] = confidentSuspects(diagnosis, telling.minConfidence);
  if (confident) return `${broke}. Look first at ${voice.suspect(confident)}`;
  const best = bestGuess(outlook, diagnosis);
  if (best) return `${broke}. farloc is unsure; best guess: ${voice.suspect(best)}`;
  return `${broke}. ${diagnosis.suspects.length > 0 ? 'farloc is unsure: no suspect stands out' : 'No suspect found'}`;
}

function bestGuess({ ranking }: Outlook, diagnosis: Diagnosis): Suspect | undefined {
  return ranking.find(({ explains }) => {
    const failures = failuresAt(diagnosis, explains);
    return failures.length === 0 || failures.some((failure) => failure.onBase !== 'fails');
  });
}

function brokenHeadline(cause: Cause, diagnosis: Diagnosis, telling: Telling, voice: Voice): string {
  const [first] = cause.failures;
  const { location, kind } = first;
  const broke = kind === 'crash' ? 'The test run crashed' : 'The build failed';
  if (cause.verdict === 'environment') return `${broke}, probably for a reason outside the code`;
  const text = location && voice.code(`${shortName(posix.basename(location.path))}:${location.line}`);
  const where = location && text ? ` at ${voice.place?.(location.path, location.line, text) ?? text}` : '';
  const [likely] = cause.likelyChanges;
  const isConfident = confidentSuspects(diagnosis, telling.minConfidence).some(
    ({ rank }) => rank === likely?.rank,
  );
  if (likely && isConfident) return `${broke}${where}. Look first at ${voice.suspect(likely)}`;
  return where || kind === 'crash' ? broke + where : `${broke}: ${voice.prose(testName(first))}`;
}

function oldHeadline({ failures }: Diagnosis, where: string): string {
  const old = failures.filter((failure) => failure.onBase === 'fails').length;
  if (old < failures.length)
    return `${failures.length} tests failed, and ${old} of them already did ${where}`;
  return `${old === 1 ? 'This test already fails' : 'These tests already fail'} ${where}`;
}

function headlineWithoutFailures(diagnosis: Diagnosis, { ranCommand }: Telling): string {
  const flaky = diagnosis.flaky.filter((test) => test.passedOn === 'rerun').length;
  if (flaky > 0) return `${counted(flaky, 'test')} failed, then passed on a re-run: likely flaky`;
  if (diagnosis.commandFailed)
    return `The ${ranCommand ? 'command' : 'job'} failed, and farloc cannot tell why`;
  const { gap, testCount } = diagnosis;
  if (gap?.isSuspicious) return 'No test failed, but the build may have broken';
  if (gap) return testCount === 1 ? 'The reported test passes' : `The ${testCount} reported tests pass`;
  if (testsRan(diagnosis)) return testCount === 1 ? 'The test passes' : `All ${testCount} tests pass`;
  if (ranCommand) return 'The command succeeded, and gave no test results';
  return diagnosis.status === 'no-reports' ? 'No test reports found' : 'The test reports hold no tests';
}

/** To follow a headline that cannot tell why the build failed, or whether it did. */
export function unexplainedNote(diagnosis: Diagnosis, prose: Quote): string | undefined {
  const { commandFailed, gap, testCount } = diagnosis;
  if (buildHadFailures(diagnosis)) return undefined;
  if (gap) return `${prose(sentence(gap.reason))}${mayBeRed(diagnosis) ? ' See the log.' : ''}`;
  if (!commandFailed) return undefined;
  const known =
    testCount > 0
      ? `There is no failure among the ${counted(testCount, 'test result')}, but some tests may not have run.`
      : 'There are no test results.';
  return `${known} See the log.`;
}
