import { join } from 'node:path';
import { folderUsing, runnerScript } from '../javascript/packages.js';
import { runFromResults, selectByTitle, selectionArguments } from '../javascript/titles.js';
import type { TestTool } from '../tool.js';

export const jest: TestTool = {
  name: 'jest',
  remedy: 'If the build gives Jest options such as --config, give them in rerun-args.',

  select(test, tree) {
    const selection = selectByTitle(test, tree);
    const project = selection && folderUsing('jest', selection.path, tree);
    return selection && project !== undefined ? { ...selection, project } : undefined;
  },

  async run(tests, context) {
    const results = join(context.scratch, 'results.json');
    const args = [
      runnerScript('jest', 'bin/jest.js', context),
      '--runTestsByPath',
      ...selectionArguments(tests),
      '--ci',
      '--bail=0',
      '--json',
      `--outputFile=${results}`,
      '--reporters=default',
      '--coverage',
      '--coverageReporters=lcovonly',
      `--coverageDirectory=${context.scratch}`,
      '--coverageThreshold={}',
      ...context.args,
    ];
    return runFromResults(results, tests, await context.run({ program: 'node', args }), context);
  },
};
