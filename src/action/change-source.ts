import { filesBetween, filesOfPullRequest, type ChangedFiles } from '../github/files.js';
import { findPullRequest } from '../github/pull-request.js';
import type { Job } from './job.js';

/** The pull request or push under test. GitHub is asked when an answer is first needed, and only again after a failure. */
export interface ChangeSource {
  pullNumber(): Promise<number | undefined>;
  /** Undefined for an event that tests no change, such as a schedule. */
  files(): Promise<ChangedFiles | undefined>;
}

export function openChangeSource({ github, trigger }: Job, preferredPull?: number | null): ChangeSource {
  const pullNumber = remembered(() => findPullRequest(github, trigger, preferredPull));
  const files = remembered(async () => {
    const number = await pullNumber();
    if (number !== undefined) return filesOfPullRequest(github, number);
    return trigger.base === undefined ? undefined : filesBetween(github, trigger.base, trigger.headCommit);
  });
  return { pullNumber, files };
}

function remembered<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let known: { value: Value } | undefined;
  return async () => (known ??= { value: await load() }).value;
}
