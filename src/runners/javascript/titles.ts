import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';
import type { TestOutcome, TestRun } from '../../model/test-run.js';
import { literalPattern } from '../../system/text.js';
import { coverageFromReports } from '../from-reports.js';
import type { FileTree, RunContext, TestRef, SelectedTest, Selection, Exit } from '../tool.js';

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** Reporters join the titles of suites and tests with these; the runners match them joined by a space. */
const SEPARATOR = /[\s>›»]+/;
const EVERY_TEST = '^';

/** What `jest --json` writes, and Vitest's JSON reporter too. */
const resultsSchema = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      assertionResults: z.array(z.object({ fullName: z.string(), status: z.string() })),
    }),
  ),
});

/** The test's file and a pattern for its full name. */
export function selectByTitle(test: TestRef, { resolve }: FileTree): Omit<Selection, 'project'> | undefined {
  const reported = [test.file ?? '', test.className]
    .filter((spelling) => SCRIPT.test(spelling))
    .map((spelling) => resolve(spelling, { near: test.report }))
    .find((resolved) => resolved.kind === 'found');
  const path = reported?.path ?? test.source?.path;
  if (path === undefined || !SCRIPT.test(path)) return undefined;
  // A file that failed to load is reported under its path.
  if (test.name.endsWith(posix.basename(path))) return { path, filters: [EVERY_TEST], isWide: true };
  const words = test.name.trim().split(SEPARATOR).map(literalPattern);
  return { path, filters: [`(^|\\s)${words.join(SEPARATOR.source)}\\s*$`] };
}

export function selectionArguments(tests: readonly SelectedTest[]): string[] {
  const files = tests.map(({ project, path }) => `./${posix.relative(`/${project}`, `/${path}`)}`);
  const pattern = tests.flatMap(({ filters }) => filters).join('|');
  return [...new Set(files), `--testNamePattern=${pattern}`];
}

/** The build's reporter may have been told how to name tests in ways that a re-run cannot see. */
export async function runFromResults(
  resultsFile: string,
  tests: readonly SelectedTest[],
  { output }: Exit,
  context: RunContext,
): Promise<TestRun> {
  if (!existsSync(resultsFile)) return { status: 'build-error', output };
  const { testResults } = resultsSchema.parse(JSON.parse(readFileSync(resultsFile, 'utf8')));
  const outcomeOf = ({ id, path, filters, isWide }: SelectedTest): TestOutcome[] => {
    const files = testResults.filter(({ name }) => name.replaceAll('\\', '/').endsWith(`/${path}`));
    const pattern = new RegExp(filters.join('|'));
    const own = files.flatMap((file) =>
      file.assertionResults.filter(({ fullName }) => pattern.test(fullName)),
    );
    const statuses = (isWide ? files : own).map(({ status }) => status);
    const result = (['failed', 'passed'] as const).find((one) => statuses.includes(one));
    return result ? [{ id, result }] : [];
  };
  return {
    status: 'complete',
    tests: tests.flatMap(outcomeOf),
    coverage: await coverageFromReports(tests, context),
    output,
  };
}
