import { join } from 'node:path';
import { folderUsing, runnerScript } from '../javascript/packages.js';
import { reportResults, selectByTitle, selectionArguments } from '../javascript/titles.js';
import type { BuildTool } from '../tool.js';

export const jest: BuildTool = {
  name: 'jest',
  remedy: 'If the build gives Jest options such as --config, give them in rerun-args.',

  select(test, checkout) {
    const selection = selectByTitle(test, checkout);
    const project = selection && folderUsing('jest', selection.path, checkout);
    return selection && project !== undefined ? { ...selection, project } : undefined;
  },

  async run(tests, job) {
    const results = join(job.scratch, 'results.json');
    const args = [
      runnerScript('jest', 'bin/jest.js', job),
      '--runTestsByPath',
      ...selectionArguments(tests),
      '--ci',
      '--bail=0',
      '--json',
      `--outputFile=${results}`,
      '--reporters=default',
      '--coverage',
      '--coverageReporters=lcovonly',
      `--coverageDirectory=${job.scratch}`,
      '--coverageThreshold={}',
      ...job.args,
    ];
    await job.run({ program: 'node', args });
    reportResults(results, tests, job);
    return undefined;
  },
};
