import type { GitHub } from './client.js';
import type { Trigger } from './event.js';
import { allPages } from './pages.js';

/** The open pull request at the trigger's head commit. `preferred` chooses when one branch has several. */
export async function findPullRequest(
  { octokit, repo }: GitHub,
  trigger: Trigger,
  preferred?: number | null,
): Promise<number | undefined> {
  if (trigger.pullNumber !== undefined || trigger.headLabel === undefined) return trigger.pullNumber;
  const query = { ...repo, state: 'open', head: trigger.headLabel } as const;
  const pulls = await allPages((paging) => octokit.rest.pulls.list({ ...query, ...paging }));
  const numbers = pulls.filter((pull) => pull.head.sha === trigger.headCommit).map((pull) => pull.number);
  if (preferred && numbers.includes(preferred)) return preferred;
  return numbers.length > 0 ? Math.min(...numbers) : undefined;
}

export async function pullRequestState(
  { octokit, repo }: GitHub,
  pullNumber: number,
): Promise<{ headCommit: string; baseCommit: string; closed: boolean }> {
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: pullNumber });
  return { headCommit: data.head.sha, baseCommit: data.base.sha, closed: data.state === 'closed' };
}
