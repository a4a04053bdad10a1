import { join } from 'node:path';
import { context } from '@actions/github';
import { folderWith } from './folders.js';

const repository = { full_name: 'acme/shop', default_branch: 'main' };

/** Each returns the event's name, its payload, and the commit that the runner checks out. */
export const events = {
  pullRequest: (origin, headRepository = 'acme/shop') => ({
    name: 'pull_request',
    commit: origin.merge('feature'),
    payload: {
      repository,
      pull_request: {
        number: 7,
        base: { ref: 'main' },
        head: { sha: origin.commitOf('feature'), repo: { full_name: headRepository } },
      },
    },
  }),
  push: (origin, branch, before = '0'.repeat(40)) => ({
    name: 'push',
    commit: origin.commitOf(branch),
    payload: { repository, ref: `refs/heads/${branch}`, before, after: origin.commitOf(branch) },
  }),
  mergeGroup: (origin) => {
    const commit = origin.merge('feature');
    const payload = { repository, merge_group: { base_sha: origin.commitOf('main'), head_sha: commit } };
    return { name: 'merge_group', commit, payload };
  },
  workflowRun: (origin, headRepository) => ({
    name: 'workflow_run',
    commit: origin.commitOf('main'),
    payload: {
      repository,
      workflow_run: {
        head_sha: origin.commitOf('feature'),
        head_branch: 'feature',
        head_repository: { full_name: headRepository },
        pull_requests: [],
      },
    },
  }),
};

/** The context that `@actions/github` reads from these variables. */
export function contextFrom(env) {
  const own = process.env;
  process.env = env;
  try {
    const read = new context.constructor();
    return { ...read, repo: read.repo };
  } finally {
    process.env = own;
  }
}

/** The variables that a runner sets for a step. */
export function runnerEnvironment(github, event, workspace) {
  const temp = folderWith({ 'event.json': JSON.stringify(event.payload), 'summary.md': '', output: '' });
  return {
    GITHUB_ACTIONS: 'true',
    GITHUB_API_URL: github.apiUrl,
    GITHUB_SERVER_URL: 'https://github.com',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_WORKFLOW: 'CI',
    GITHUB_WORKFLOW_REF: `acme/shop/.github/workflows/ci.yml@${event.payload.ref ?? 'refs/pull/7/merge'}`,
    GITHUB_JOB: 'test',
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: join(temp, 'event.json'),
    GITHUB_SHA: event.commit,
    GITHUB_WORKSPACE: workspace,
    GITHUB_STEP_SUMMARY: join(temp, 'summary.md'),
    GITHUB_OUTPUT: join(temp, 'output'),
    RUNNER_TEMP: temp,
  };
}
