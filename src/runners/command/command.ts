import { existsSync, symlinkSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { TEST_PLACEHOLDER } from '../../config/command-line.js';
import { runFromReports } from '../from-reports.js';
import { distinct, type RunContext, type SelectedTest, type TestRef, type TestTool } from '../tool.js';

const PLACEHOLDERS = new RegExp(TEST_PLACEHOLDER, 'g');
/** A program would take these for an option or for a file of arguments, or could not be given them at all. */
const UNSAFE_VALUE = /^([-@]|$)|\0/;

/** The user's `rerun-command`, as words. */
export function commandTool(template: readonly string[]): TestTool {
  const kinds = template.flatMap((word) => [...word.matchAll(PLACEHOLDERS)].map(([, kind = '']) => kind));
  return {
    name: 'rerun-command',
    remedy: 'Check that the command writes JUnit XML and a coverage report, to {output} or the workspace.',
    coversWholeRun: true,
    mayUseCheckout: true,
    select(test, { resolve }) {
      const reported = test.file === undefined ? undefined : resolve(test.file, { near: test.report });
      const path = reported?.kind === 'found' ? reported.path : (test.source?.path ?? '');
      const values = kinds.map((kind) => valueOf(kind, test, path));
      if (values.some((value) => UNSAFE_VALUE.test(value))) return undefined;
      const isWide = !kinds.includes('tests') && !kinds.includes('names');
      return { project: '.', path, filters: [values.join(' ')], isWide };
    },
    async run(tests, context) {
      const [program = '', ...args] = template
        .map((word) => context.sandbox.inward(word).replaceAll('{output}', () => context.scratch))
        .flatMap((word) => expand(word, distinct(tests)));
      lendInstalled(context);
      const exit = await context.run({ program, args: [...args, ...context.args] });
      const run = await runFromReports(tests, exit, context);
      const { sandbox, workspace } = context;
      const isInCheckout = (file: string) =>
        file.startsWith(workspace.root + sep) &&
        !file.startsWith(sandbox.top + sep) &&
        !file.startsWith(context.scratch + sep);
      if (run.status !== 'complete' || sandbox.patched.size === 0 || !context.written().some(isInCheckout))
        return run;
      return { ...run, ranSandbox: false, doubt: 'rerun-command ran in the checkout, and not in its copy.' };
    },
  };
}

/** Nothing says what the command needs, so it finds every installed package where the checkout has it. */
export function lendInstalled({ sandbox, workspace }: RunContext): void {
  for (const path of sandbox.leftOut) {
    const [installed, link] = [join(workspace.root, path), join(sandbox.root, path)];
    if (existsSync(installed) && existsSync(dirname(link)) && !existsSync(link))
      symlinkSync(installed, link, 'junction');
  }
}

/** A word with a placeholder is repeated for each value, unless it names a separator. Values are never read again. */
function expand(word: string, tests: readonly SelectedTest[]): string[] {
  const fill = (some: readonly SelectedTest[]) =>
    word.replace(PLACEHOLDERS, (_, kind: string, separator?: string) =>
      [...new Set(some.map((test) => valueOf(kind, test, test.path)))].join(separator),
    );
  const placeholder = TEST_PLACEHOLDER.exec(word);
  if (!placeholder) return [word];
  return placeholder[2] === undefined ? [...new Set(tests.map((test) => fill([test])))] : [fill(tests)];
}

function valueOf(kind: string, { name, className }: TestRef, path: string): string {
  if (kind === 'files') return path;
  if (kind === 'classes') return className;
  return kind === 'names' ? name : [className, name].filter(Boolean).join('.');
}
