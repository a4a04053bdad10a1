import { join } from 'node:path';
import { UserError } from '../../system/errors.js';
import { folderUsing, installedPackage, runnerScript } from '../javascript/packages.js';
import { runFromResults, selectByTitle, selectionArguments } from '../javascript/titles.js';
import type { TestTool, RunContext } from '../tool.js';

export const vitest: TestTool = {
  name: 'vitest',
  remedy: 'If the build gives Vitest options such as --config, give them in rerun-args.',

  select(test, tree) {
    const selection = selectByTitle(test, tree);
    const folder = selection && folderUsing('vitest', selection.path, tree);
    if (!selection || folder === undefined) return undefined;
    // Vitest's class name is the file's path from the folder it ran in. Jest, in a project with both, gives titles.
    const path = `/${selection.path}`;
    if (path.endsWith(`/${test.className}`)) {
      const root = path.slice(1, -test.className.length - 1) || '.';
      const isProject = tree.files.has(root === '.' ? 'package.json' : `${root}/package.json`);
      return { ...selection, project: isProject ? root : folder };
    }
    return folderUsing('jest', selection.path, tree) === undefined
      ? { ...selection, project: folder }
      : undefined;
  },

  async run(tests, context) {
    const results = join(context.scratch, 'results.json');
    const args = [
      runnerScript('vitest', 'vitest.mjs', context),
      'run',
      ...selectionArguments(tests),
      '--bail=0',
      '--reporter=default',
      '--reporter=json',
      `--outputFile=${results}`,
      '--coverage.enabled',
      `--coverage.provider=${coverageProvider(context)}`,
      '--coverage.reportOnFailure',
      '--coverage.reporter=lcovonly',
      `--coverage.reportsDirectory=${join(context.scratch, 'coverage')}`,
      ...context.args,
    ];
    return runFromResults(results, tests, await context.run({ program: 'node', args }), context);
  },
};

function coverageProvider({ folder }: RunContext): string {
  const provider = ['v8', 'istanbul'].find((name) => installedPackage(`@vitest/coverage-${name}`, folder));
  if (provider !== undefined) return provider;
  throw new UserError(
    "Vitest cannot measure coverage on its own. Add @vitest/coverage-v8, in Vitest's version, to the devDependencies.",
  );
}
