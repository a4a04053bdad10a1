import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../../src/system/package-files.js';
import { TOKENS } from '../support/fake-github.js';
import { folderWith } from '../support/folders.js';
import { events } from '../support/workflow-events.js';
import { installAction } from './action/runner.js';
import { BUG, commentOn, FLAG_ALL, PARCEL, startShop, withRecordedReports } from './action/shop.js';

const [first, second] = ['fork-test.yml', 'fork-publish.yml'].map((name) =>
  parse(readFileSync(packageFile('examples', name), 'utf8')),
);
const stepsOf = (workflow) => Object.values(workflow.jobs).flatMap((job) => job.steps);
const inputsOf = (workflow, action) => stepsOf(workflow).find(({ uses }) => uses?.includes(action)).with;

it('keeps write access away from the code of the fork', () => {
  expect(Object.values(first.permissions)).not.toContain('write');
  expect(second.on.workflow_run.workflows).toEqual([first.name]);
  expect(stepsOf(second).filter(({ run, uses }) => run || uses.includes('checkout'))).toEqual([]);
});

it("reviews a fork's pull request with the inputs of the two example workflows", async () => {
  const { github, origin, lineOf } = await startShop();
  github.pulls[0].owner = 'visitor';
  const step = installAction(github);

  const unprivileged = await step({
    ...withRecordedReports(origin, events.pullRequest(origin, 'visitor/shop')),
    token: TOKENS.readOnly,
    inputs: { ...inputsOf(first, 'farloc'), ...FLAG_ALL, encoder: 'none', run: '' },
  });
  expect(unprivileged.exitCode).toBe(0);
  expect(unprivileged.summary).toContain('4 tests failed');
  expect(unprivileged.log).toContain(`file=${PARCEL}`);
  expect(github.writes()).toEqual([]);

  const temp = folderWith();
  const inTemp = (path) => path.replace('${{ runner.temp }}', temp);
  const artifact = unprivileged.outputs['result-file'];
  cpSync(
    artifact,
    join(inTemp(inputsOf(second, 'download-artifact').path), 'farloc-test-0', basename(artifact)),
  );
  const inputs = inputsOf(second, 'farloc');
  const privileged = await step({
    event: events.workflowRun(origin, 'visitor/shop'),
    workspace: folderWith(),
    inputs: { ...inputs, ...FLAG_ALL, 'result-file': inTemp(inputs['result-file']) },
  });
  expect(privileged).toMatchObject({ exitCode: 0, outputs: { status: 'located' } });
  expect(github.markedReviews()).toMatchObject([{ pull: 7, commit_id: origin.commitOf('feature') }]);
  expect(commentOn(github, 'Parcel.billableKilograms').line).toBe(lineOf('feature', PARCEL, BUG));
});
