import { describe, expect, it } from 'vitest';
import { startFakeGitHub, TOKENS } from '../support/fake-github.js';
import { createOrigin } from '../support/fake-github-origin.js';

const lines = (changed) =>
  Array.from({ length: 20 }, (_, index) => (index + 1 === changed ? 'new' : index)).join('\n');

async function start() {
  const origin = createOrigin({ 'A.java': lines() });
  origin.push('feature', { 'A.java': lines(10) });
  const github = await startFakeGitHub(origin);
  const call = (path, body) =>
    fetch(`${github.apiUrl}/repos/acme/shop/pulls/7/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `token ${TOKENS.workflow}` },
      body: JSON.stringify(body),
    });
  const review = async (comment, body = 'Hello.') =>
    (
      await call('reviews', {
        event: 'COMMENT',
        body,
        comments: [{ path: 'A.java', side: 'RIGHT', body: 'Here.', ...comment }],
      })
    ).status;
  return { github, call, review };
}

describe('the loopback GitHub that the other tests rely on', () => {
  it('takes a line within three of a change, and refuses the whole review otherwise', async () => {
    const { github, review } = await start();
    const statuses = await Promise.all([6, 7, 13, 14].map((line) => review({ line })));
    expect(statuses).toEqual([422, 200, 200, 422]);
    expect(github.reviews).toHaveLength(2);
  });

  it('takes a range only within one hunk', async () => {
    const { review } = await start();
    const ranges = [7, 6, 12].map((first) => review({ start_line: first, start_side: 'RIGHT', line: 12 }));
    expect(await Promise.all(ranges)).toEqual([200, 422, 422]);
  });

  it('refuses a body over 65,536 characters', async () => {
    const { review } = await start();
    expect(await review({ line: 10 }, 'x'.repeat(65_537))).toBe(422);
  });

  it('records a request that breaks the OpenAPI description', async () => {
    const { github, call, review } = await start();
    await review({ subject_type: 'file' });
    await call('reviews?per_page=many');
    expect(github.violations.splice(0)).toEqual([
      expect.stringContaining('subject_type'),
      expect.stringContaining('per_page'),
    ]);
  });

  it('pages its lists', async () => {
    const { github, call } = await start();
    for (let count = 0; count < 31; count++) github.reviewAs(null, 'Hello.');
    const response = await call('reviews');
    expect(await response.json()).toHaveLength(30);
    expect(response.headers.get('link')).toContain('page=2>; rel="next"');
  });
});
