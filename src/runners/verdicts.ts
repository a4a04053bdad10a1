import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Builder } from 'xml2js';
import type { Job, SelectedTest } from './tool.js';

/** Undefined for a test that did not run. */
export type Verdict = 'failed' | 'passed' | undefined;

/** For a tool that writes no JUnit XML itself: a report that names the tests just as the build's report did. */
export function writeVerdicts(
  tests: readonly SelectedTest[],
  verdictOf: (test: SelectedTest) => Verdict,
  { scratch }: Job,
): void {
  const testcase = tests.flatMap((test) => {
    const verdict = verdictOf(test);
    const $ = { name: test.name, classname: test.className };
    return verdict ? { $, ...(verdict === 'failed' && { failure: 'It failed again.' }) } : [];
  });
  writeFileSync(join(scratch, 'junit.xml'), new Builder().buildObject({ testsuite: { testcase } }));
}

/** A pattern, in JavaScript's or Go's syntax, for just this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
