import { join, posix } from 'node:path';
import { foldersWith } from '../folders.js';
import type { BuildTool, Checkout, Job, ReportedTest, SelectedTest } from '../tool.js';
import { literalPattern, writeVerdicts, type Verdict } from '../verdicts.js';

const TEST_NAME = /^(Test|Example|Fuzz)[^\s]*$/;
const RESULT = /^ *--- (PASS|FAIL): (\S+) \(/gm;

export const go: BuildTool = {
  name: 'go',
  remedy:
    'Go writes no coverage when a test panics. If the build needs flags such as -tags, give them in rerun-args.',

  select(test, checkout) {
    // TestMain is what gotestsum calls a package that failed outside its tests.
    const isTest = TEST_NAME.test(test.name) && test.name !== 'TestMain';
    const path = isTest ? fileInPackage(test, checkout) : undefined;
    const [project] = path === undefined ? [] : foldersWith(['go.mod'], path, checkout.files);
    if (path === undefined || project === undefined) return undefined;
    const levels = test.name.split('/').map((level) => `^${literalPattern(level)}$`);
    return { project, path, filters: [levels.join('/')] };
  },

  async run(tests, job) {
    const verdicts = new Map<SelectedTest, Verdict>();
    for (const folder of new Set(tests.map(({ path }) => posix.dirname(path)))) {
      const own = tests.filter(({ path }) => posix.dirname(path) === folder);
      const results = await runPackage(own, folder, join(job.scratch, `${verdicts.size}.out`), job);
      for (const test of own) verdicts.set(test, results.get(test.name));
    }
    writeVerdicts(tests, (test) => verdicts.get(test), job);
    return undefined;
  },
};

function fileInPackage(
  { source, className, report }: ReportedTest,
  { files, resolve }: Checkout,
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
  job: Job,
): Promise<Map<string, Verdict>> {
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
    ...job.args,
  ];
  const { output } = await job.run({ program: 'go', args });
  const results = [...output.matchAll(RESULT)];
  return new Map(results.map(([, result, name = '']) => [name, result === 'PASS' ? 'passed' : 'failed']));
}
