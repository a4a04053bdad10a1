import { expect, it } from 'vitest';
import { locate } from '../../src/pipeline/locate.js';
import { redBuild } from '../evidence/recorded.js';
import { blaming, inHunk, startProject } from './project.js';

/** Runs the Action on what a recorded build left. After `continue-on-error`, the job's status is `success`. */
function runOn({ run }, name, status) {
  const { root, diff } = redBuild(name);
  const services = { locate: (_, options, host) => locate(root, { ...options, diff }, host) };
  return run(undefined, { inputs: { 'job-status': status, encoder: 'none' }, services });
}

it.each([
  ['reactor.exit', 'success', 'No test failed, but the build may have broken'],
  ['reactor.exit', 'failure', 'The job failed, and farloc cannot tell why'],
  ['loom.type', 'success', 'No test failed, but the build may have broken'],
  ['loom.type', 'cancelled', 'The job failed, and farloc cannot tell why'],
])('neither starts nor clears a review for %s in a job at %s', async (name, status, headline) => {
  const project = await startProject();
  const { github } = project;
  await runOn(project, name, status);
  expect(github.reviews).toEqual([]);
  await project.run(blaming(inHunk));
  const { outputs } = await runOn(project, name, status);
  expect(github.reviews[0].body).toContain(`### ${headline}\n\nThere are no results for 1 test file`);
  expect([outputs.outcome, github.comments.length]).toEqual(['unsure', 1]);
});

it('starts a review for a module that did not compile, although the job goes on', async () => {
  const project = await startProject();
  await runOn(project, 'reactor.later', 'success');
  expect(project.github.reviews[0].body).toContain('### The build failed');
});

it('is silent for a green shard, and lets it clear its review', async () => {
  const project = await startProject();
  const { github } = project;
  expect(await runOn(project, 'loom.shard', 'success')).toMatchObject({
    annotations: [],
    log: { warnings: [] },
  });
  expect(github.reviews).toEqual([]);
  await project.run(blaming(inHunk));
  await runOn(project, 'loom.shard', 'success');
  expect([github.reviews[0].body, github.comments]).toEqual([
    expect.stringContaining('reported test passes'),
    [],
  ]);
});
