import { join, posix } from 'node:path';
import type { TestOutcome } from '../../model/test-run.js';
import { literalPattern } from '../../system/text.js';
import { foldersWith } from '../folders.js';
import { coverageFromReports } from '../from-reports.js';
import type { TestTool, FileTree, RunContext, TestRef, SelectedTest } from '../tool.js';

const TEST_NAME = /^(Test|Example|Fuzz)[^\s]*$/;
const RESULT = /^ *--- (PASS|FAIL): (\S+) \(/gm;

export const go: TestTool = {
  name: 'go',
  remedy:
    'Go writes no coverage when a test panics. If the build needs flags such as -tags, give them in rerun-args.',

  select(test, tree) {
    // TestMain is what gotestsum calls a package that failed outside its tests.
    const isTest = TEST_NAME.test(test.name) && test.name !== 'TestMain';
    const path = isTest ? fileInPackage(test, tree) : undefined;
    const [project] = path === undefined ? [] : foldersWith(['go.mod'], path, tree.files);
    if (path === undefined || project === undefined) return undefined;
    const levels = test.name.split('/').map((level) => `^${literalPattern(level)}$`);
    return { project, path, filters: [levels.join('/')] };
  },

  async run(tests, context) {
    const outcomes: TestOutcome[] = [];
    let output = '';
    for (const [index, folder] of [...new Set(tests.map(({ path }) => posix.dirname(path)))].entries()) {
      const own = tests.filter(({ path }) => posix.dirname(path) === folder);
      output = await runPackage(own, folder, join(context.scratch, `${index}.out`), context);
      const results = new Map([...output.matchAll(RESULT)].map(([, result, name]) => [name, result]));
      for (const { id, name } of own) {
        if (results.has(name))
          outcomes.push({ id, result: results.get(name) === 'PASS' ? 'passed' : 'failed' });
      }
    }
    return {
      status: 'complete',
      tests: outcomes,
      coverage: await coverageFromReports(tests, context),
      output,
    };
  },
};

function fileInPackage(
  { source, className, report }: TestRef,
  { files, resolve }: FileTree,
): string | undefined {
  if (source) return source.path.endsWith('.go') ? source.path : undefined;
  for (const path of files) {
    if (!path.endsWith('_test.go')) continue;
    const resolved = resolve(posix.join(className, posix.basename(path)), { near: report });
    if (resolved.kind === 'found') return resolved.path;
  }
  return undefined;
}

async function runPackage(
  tests: readonly SelectedTest[],
  folder: string,
  profile: string,
  context: RunContext,
): Promise<string> {
  // A test fails with its subtest, and choosing it would run the subtests that passed as well.
  const innermost = tests.filter((test) => !tests.some(({ name }) => name.startsWith(`${test.name}/`)));
  const args = [
    'test',
    `./${posix.relative(`/${tests[0]?.project ?? ''}`, `/${folder}`)}`,
    '-v',
    '-count=1',
    `-run=${innermost.flatMap(({ filters }) => filters).join('|')}`,
    // Without this, only the test's own package is measured.
    '-coverpkg=./...',
    `-coverprofile=${profile}`,
    ...context.args,
  ];
  return (await context.run({ program: 'go', args })).output;
}
