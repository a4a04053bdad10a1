import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { aPass, CART } from '../support/diagnoses.js';
import { TOKENS } from '../support/fake-github.js';
import { events } from '../support/workflow-events.js';
import { anchorsOf, blaming, inHunk, source, startProject, TAX } from './project.js';

const red = blaming(inHunk);
const changedPaths = ({ changes }) => changes?.map(({ path }) => path);

describe('push', () => {
  it("reviews the branch's open pull request, with that pull request's whole diff", async () => {
    const { github, origin, run } = await startProject();
    const before = origin.commitOf('feature');
    origin.push('feature', { [TAX]: source('tax', { 3: 'later' }) });
    const job = await run(red, { event: events.push(origin, 'feature', before) });
    expect(changedPaths(job)).toEqual([CART, TAX]);
    expect(anchorsOf(github)).toEqual([`${CART}:12`]);
  });

  it('uses the pushed commits, the summary and annotations when there is no pull request', async () => {
    const { github, origin, run } = await startProject();
    const before = origin.commitOf('main');
    origin.push('main', { [TAX]: source('tax', { 3: 'later' }) });
    const job = await run(red, { event: events.push(origin, 'main', before) });
    expect(changedPaths(job)).toEqual([TAX]);
    expect(github.writes()).toEqual([]);
    expect(job.summary).toContain(`/blob/${origin.commitOf('main')}/${CART}#L10-L14`);
    expect(job.annotations).toMatchObject([{ file: CART, startLine: 12 }]);
  });

  it('compares a new branch with the default branch', async () => {
    const { github, origin, run } = await startProject();
    github.pulls = [];
    expect(changedPaths(await run(red, { event: events.push(origin, 'feature') }))).toEqual([CART]);
  });

  it('shares a review with the pull_request run, which has the last word on a commit', async () => {
    const { github, origin, run } = await startProject();
    await run(red, { event: events.push(origin, 'feature') });
    await run(red);
    await run(aPass(), { event: events.push(origin, 'feature') });
    expect(github.reviews).toMatchObject([{ body: expect.stringContaining('1 test failed') }]);

    origin.push('feature', { 'notes.txt': 'fixed' });
    await run(aPass(), { event: events.push(origin, 'feature') });
    expect(github.reviews).toMatchObject([{ body: expect.stringContaining('tests pass') }]);
  });
});

describe('other events', () => {
  it("uses a merge group's diff, and leaves its pull requests alone", async () => {
    const { github, origin, run } = await startProject();
    const job = await run(red, { event: events.mergeGroup(origin) });
    expect(changedPaths(job)).toEqual([CART]);
    expect(github.writes()).toEqual([]);
    expect(job.summary).toContain('Look first at');
    expect(job.annotations).toHaveLength(1);
  });

  it('needs no request on a schedule', async () => {
    const { github, origin, run } = await startProject();
    const job = await run(red, { event: { name: 'schedule', commit: origin.commitOf('main'), payload: {} } });
    expect(github.requests).toEqual([]);
    expect(job.changes).toBeUndefined();
    expect(job.summary).toContain('Look first at');
  });
});

describe('tokens', () => {
  it('falls back on the summary and annotations with a read-only token, and names the permission', async () => {
    const { run } = await startProject();
    const job = await run(red, { inputs: { 'github-token': TOKENS.readOnly } });
    expect(job.failure).toBeUndefined();
    expect(job.annotations).toMatchObject([{ file: CART, startLine: 12 }]);
    expect(job.summary).toMatch(/Look first at[^]*`pull-requests: write`/);
    expect(job.log.warnings).toEqual([
      'The review was not posted in full. GitHub answered 403: Resource not accessible by integration. Give the job the permission `pull-requests: write`.',
    ]);
  });

  it("does not count a fork's read-only token as an error", async () => {
    const { origin, run } = await startProject();
    const inputs = { 'github-token': TOKENS.readOnly, 'fail-on-error': 'true' };
    const job = await run(red, { event: events.pullRequest(origin, 'visitor/shop'), inputs });
    expect(job.failure).toBeUndefined();
    expect(job.summary).toMatch(/`pull-requests: write`.*`mode: publish`/);
  });

  it('ranks without the diff, and names the input, when the token is wrong', async () => {
    const { run } = await startProject();
    const { summary } = await run(red, { inputs: { 'github-token': 'an-expired-token' } });
    expect(summary).toContain('Check `github-token`');
    expect(summary).toContain('Ranked without the diff');
  });
});

describe('networks', () => {
  it('works against GitHub Enterprise Server', async () => {
    const { github, run } = await startProject({ apiPath: '/api/v3' });
    const job = {
      env: { GITHUB_SERVER_URL: 'https://git.example.com' },
      inputs: { 'github-token': TOKENS.app },
    };
    await run(red, job);
    expect(github.reviews[0].body).toContain('(https://git.example.com/acme/shop/blob/');
    await run(aPass(), job);
    expect(github.comments).toEqual([]);
  });

  it('goes through the proxy', async () => {
    const { github, run } = await startProject();
    const { host, port } = new URL(github.apiUrl);
    const tunnels = [];
    const proxy = createServer().on('connect', ({ url }, client) => {
      tunnels.push(url);
      const upstream = connect(Number(port), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      client.pipe(upstream).pipe(client);
      [client, upstream].forEach((socket) => socket.on('error', () => socket.destroy()));
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void (proxy.close(), vi.unstubAllEnvs()));
    vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.address().port}`)
      .stubEnv('no_proxy', '')
      .stubEnv('NO_PROXY', '');

    await run(red);
    expect(github.markedReviews()).toHaveLength(1);
    expect(new Set(tunnels)).toEqual(new Set([host]));
  });
});
