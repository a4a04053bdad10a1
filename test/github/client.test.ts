import { inspect } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { connect } from '../../src/github/client.js';
import { GitHubError, UnconfirmedWrite } from '../../src/github/errors.js';
import { readRepository } from '../../src/github/event.js';
import { allPages } from '../../src/github/pages.js';
import { startFakeGitHub, TOKENS } from '../support/fake-github.js';
import { recordingLog } from '../support/log.js';
import { contextFrom } from '../support/workflow-events.js';

const PULL = { owner: 'acme', repo: 'shop', pull_number: 7 };

async function clientMeeting(faults, patience) {
  const github = await startFakeGitHub({});
  github.fault = () => faults.shift();
  const repository = readRepository(
    contextFrom({ GITHUB_API_URL: github.apiUrl, GITHUB_REPOSITORY: 'acme/shop' }),
  );
  const waits = { request: 5000, retry: 1, rateLimit: 1, total: 30_000, ...patience };
  const { pulls } = connect(repository, TOKENS.workflow, recordingLog(), waits).octokit.rest;
  const post = () => pulls.createReview({ ...PULL, event: 'COMMENT', body: 'Hello.' });
  return { github, list: () => pulls.listReviews(PULL), post };
}

describe('the GitHub client', () => {
  it.each([500, 429, 'secondary rate limit', 'dropped connection', 'body cut short', 'an HTML page'])(
    'reads again after: %s',
    async (fault) => {
      const { github, list } = await clientMeeting([fault]);
      github.reviewAs(null, 'There.');
      expect((await list()).data).toHaveLength(1);
    },
  );

  it('gives up after three attempts, with an error that does not hold the token', async () => {
    const { github, list } = await clientMeeting([500, 500, 500]);
    const error = await list().catch((thrown) => thrown);
    expect(error.message).toBe('GitHub answered 500: Server Error');
    expect(inspect(error, { depth: null })).not.toContain(TOKENS.workflow);
    expect(github.requests).toHaveLength(3);
  });

  it('says so when it keeps getting a page in place of JSON', async () => {
    const { list } = await clientMeeting(Array(3).fill('an HTML page'));
    await expect(list()).rejects.toThrow('a page came in place of JSON. Check the proxy');
  });

  it.each([
    [() => 1, 'go round in a circle', 2],
    [(page) => page + 1, 'limit of 100 pages', 100],
  ])('%#: stops following pages that never end', async (nextOf, message, requests) => {
    const read = vi.fn(async ({ page }) => ({
      data: [page],
      headers: { link: `<?page=${nextOf(page)}>; rel="next"` },
    }));
    await expect(allPages(read)).rejects.toThrow(message);
    expect(read).toHaveBeenCalledTimes(requests);
  });

  it('does not repeat a request that lacks permission', async () => {
    const { list } = await clientMeeting([403]);
    await expect(list()).rejects.toMatchObject({ isRefusal: true });
  });

  it('never repeats a write that may have taken effect', async () => {
    const { github, post } = await clientMeeting(['502 after the work']);
    await expect(post()).rejects.toBeInstanceOf(UnconfirmedWrite);
    expect(github.reviews).toHaveLength(1);
  });

  it('repeats a write that a rate limit turned away', async () => {
    const { github, post } = await clientMeeting([429]);
    await post();
    expect(github.reviews).toHaveLength(1);
  });

  const inAnHour = String(Math.round(Date.now() / 1000) + 3600);
  it.each([[{ 'retry-after': '3600' }], [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inAnHour }]])(
    'neither waits out nor ignores a long rate limit: %j',
    async (headers) => {
      const { github, list } = await clientMeeting([{ status: 403, message: 'Forbidden', headers }]);
      await expect(list()).rejects.toMatchObject({ isRateLimit: true, isRefusal: false });
      expect(github.requests).toHaveLength(1);
    },
  );

  it('stops retrying once the run has lost too much time', async () => {
    const { list } = await clientMeeting(['timeout'], { request: 50, total: 20 });
    await expect(list()).rejects.toThrow('GitHub did not answer');
  });

  it('prefers retry-after to the reset time', () => {
    const headers = { 'retry-after': '7', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inAnHour };
    expect(new GitHubError({ response: { status: 429, headers } }).waitMs).toBe(7000);
  });
});
