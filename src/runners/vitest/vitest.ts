import { join } from 'node:path';
import { UserError } from '../../system/errors.js';
import { folderUsing, installedPackage, runnerScript } from '../javascript/packages.js';
import { reportResults, selectByTitle, selectionArguments } from '../javascript/titles.js';
import type { BuildTool, Job } from '../tool.js';

export const vitest: BuildTool = {
  name: 'vitest',
  remedy: 'If the build gives Vitest options such as --config, give them in rerun-args.',

  select(test, checkout) {
    const selection = selectByTitle(test, checkout);
    const folder = selection && folderUsing('vitest', selection.path, checkout);
    if (!selection || folder === undefined) return undefined;
    // Vitest's class name is the file's path from the folder it ran in. Jest, in a project with both, gives titles.
    const path = `/${selection.path}`;
    if (path.endsWith(`/${test.className}`)) {
      const root = path.slice(1, -test.className.length - 1) || '.';
      const isProject = checkout.files.has(root === '.' ? 'package.json' : `${root}/package.json`);
      return { ...selection, project: isProject ? root : folder };
    }
    return folderUsing('jest', selection.path, checkout) === undefined
      ? { ...selection, project: folder }
      : undefined;
  },

  async run(tests, job) {
    const results = join(job.scratch, 'results.json');
    const args = [
      runnerScript('vitest', 'vitest.mjs', job),
      'run',
      ...selectionArguments(tests),
      '--bail=0',
      '--reporter=default',
      '--reporter=json',
      `--outputFile=${results}`,
      '--coverage.enabled',
      `--coverage.provider=${coverageProvider(job)}`,
      '--coverage.reportOnFailure',
      '--coverage.reporter=lcovonly',
      `--coverage.reportsDirectory=${join(job.scratch, 'coverage')}`,
      ...job.args,
    ];
    await job.run({ program: 'node', args });
    reportResults(results, tests, job);
    return undefined;
  },
};

function coverageProvider({ folder }: Job): string {
  const provider = ['v8', 'istanbul'].find((name) => installedPackage(`@vitest/coverage-${name}`, folder));
  if (provider !== undefined) return provider;
  throw new UserError(
    "Vitest cannot measure coverage on its own. Add @vitest/coverage-v8, in Vitest's version, to the devDependencies.",
  );
}
