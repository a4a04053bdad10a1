import { statSync } from 'node:fs';
import { messageOf, UserError } from '../../system/errors.js';
import { truncate } from '../../system/text.js';
import { LIMITS, overLimit } from '../limits.js';
import { textChunks } from './text-chunks.js';

const HEAD_BYTES = 16 * 1024;

export type CoverageFormat = 'cobertura' | 'jacoco' | 'lcov' | 'go';

export type Detection =
  | { kind: 'tests' }
  | { kind: 'coverage'; format: CoverageFormat }
  /** XML of another kind. */
  | { kind: 'other'; root: string; reason: string }
  | { kind: 'unreadable'; reason: string };

const GIVE_A_REPORT = 'Give JUnit XML, or coverage as JaCoCo XML, Cobertura XML, LCOV or a Go cover profile.';
const OTHER_XML = new Map([
  ['failsafe-summary', "it is Failsafe's summary, not a test report. Give the TEST-*.xml files beside it."],
  ['testng-results', "it is in TestNG's own format. Give the TEST-*.xml files that TestNG also writes."],
]);
const OTHER_FILES: readonly [RegExp, string][] = [
  [/^\s*$/, 'it is empty. Check that the tool that writes it ran to its end.'],
  [/^SQLite format/, "it is coverage.py's data file. Turn it into a report with `coverage xml`."],
  [
    /^.{3}\cP\cG/s,
    "it is JaCoCo's binary data. Turn it into XML with `jacoco:report` or `jacocoTestReport`.",
  ],
  [/^(PK\cC\cD|\p{Cc}.\cH)/su, 'it is compressed. Unpack it first.'],
];

/** Tells by content, never by name, what a file is. */
export function detectReport(file: string): Detection {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return unreadable('it does not exist. Check the path.');
    if (!stats.isFile()) return unreadable('it is not a regular file. Give the path of one report.');
    if (stats.size > LIMITS.fileBytes) return unreadable(overLimit(LIMITS.fileBytes, 'bytes').message);
    const [head = ''] = textChunks(file, HEAD_BYTES);
    return detectText(head);
  } catch (error) {
    return unreadable(`it cannot be opened (${messageOf(error)}). Check its permissions.`);
  }
}

function detectText(head: string): Detection {
  const markup = head.replace(/<!--.*?(?:-->|$)/gs, '');
  const root = /<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)(?:[\s/>]|$)/.exec(markup)?.[1];
  if (root !== undefined && markup.trimStart().startsWith('<')) return detectXml(root, markup);
  if (/^mode:[ \t]*(set|count|atomic)\b/.test(head.trimStart())) return { kind: 'coverage', format: 'go' };
  if (/^[ \t]*SF:./m.test(head)) return { kind: 'coverage', format: 'lcov' };
  // A tool that prints its report may print other lines first.
  if (root !== undefined && /^<(\?xml|testsuite)/m.test(markup)) return detectXml(root, markup);
  const known = OTHER_FILES.find(([pattern]) => pattern.test(head));
  if (known) return unreadable(known[1]);
  if (head.trimStart().startsWith('<'))
    return unreadable('it is cut off before its first element. Write it again.');
  return unreadable(`it is not a test or coverage report. ${GIVE_A_REPORT}`);
}

function detectXml(root: string, markup: string): Detection {
  if (['testsuites', 'testsuite', 'testcase'].includes(root)) return { kind: 'tests' };
  if (root === 'report' && /JACOCO|<(sessioninfo|package|group|counter)\s/.test(markup)) {
    return { kind: 'coverage', format: 'jacoco' };
  }
  if (root === 'coverage') {
    if (!/<(project|file)[\s>]/.test(markup)) return { kind: 'coverage', format: 'cobertura' };
    return { kind: 'other', root, reason: `it is Clover or Sonar XML. ${GIVE_A_REPORT}` };
  }
  if (root !== 'html' && /<testsuite\s[^<>]*\btests\s*=/.test(markup)) return { kind: 'tests' };
  const reason =
    OTHER_XML.get(root) ??
    `its root element is <${truncate(root, 60)}>, so it is not a report that farloc reads. ${GIVE_A_REPORT}`;
  return { kind: 'other', root, reason };
}

function unreadable(reason: string): Detection {
  return { kind: 'unreadable', reason };
}

/** Runs a reader. Whatever goes wrong becomes a UserError that names the file. */
export function readNamed<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UserError(cannotRead(name, messageOf(error)), { cause: error });
  }
}

export function cannotRead(name: string, reason: string): string {
  return `Cannot read ${name}: ${reason}`;
}

export function damageWarning(name: string, problems: readonly string[]): string {
  return `${name} is damaged: ${problems.join('; ')}. What could be read was kept. Check that the tool that writes it ran to its end.`;
}
