import { describe, expect, it } from 'vitest';
import { aPass, CART, noReports } from '../support/diagnoses.js';
import { TOKENS } from '../support/fake-github.js';
import { events } from '../support/workflow-events.js';
import { blaming, inChangedFile, inHunk, unitAt, source, startProject } from './project.js';

const red = blaming(inHunk, inChangedFile);
const person = { login: 'reviewer', type: 'User' };
const stateOf = ({ reviews, comments }) => structuredClone({ reviews, comments });

describe('over the life of a pull request', () => {
  it('writes nothing for the same result twice', async () => {
    const { github, run } = await startProject();
    await run(red);
    const writes = github.writes().length;
    const { annotations } = await run(red);
    expect(github.writes()).toHaveLength(writes);
    expect(annotations).toEqual([]);
  });

  it('keeps its comments when a push moves the lines', async () => {
    const { github, origin, run } = await startProject();
    await run(blaming(inHunk));
    const { id } = github.comments[0];
    const head = origin.push('feature', { [CART]: source('cart', { 12: 'the bug' }, ['a', 'b', 'c']) });
    await run(blaming(unitAt('Cart.total', 15)));
    expect(github.comments).toMatchObject([{ id, body: expect.stringContaining(`${head}/${CART}#L13-L17`) }]);
    expect(github.reviews).toMatchObject([{ body: expect.stringContaining(head) }]);
  });

  it.each([0, 1])('marks the suspect afresh when a push edits its line, with %i replies', async (replies) => {
    const { github, origin, run } = await startProject();
    await run(blaming(inHunk));
    if (replies) github.reply(github.comments[0], 'Looking.');
    const head = origin.push('feature', { [CART]: source('cart', { 12: 'another bug' }) });
    await run(blaming(inHunk));
    await run(blaming(inHunk));
    expect(github.comments).toHaveLength(1 + 2 * replies);
    expect(github.comments.at(-1)).toMatchObject({ line: 12, commit_id: head });
  });

  it('tells overloads apart', async () => {
    const { github, run } = await startProject();
    await run(blaming(inHunk, { ...inChangedFile, name: inHunk.name, signature: 'Cart.total(Coupon)' }));
    expect(github.comments).toHaveLength(2);
    expect(github.reviews[0].body).toContain('`Cart.total(Coupon)`');
  });

  it('deletes a stale comment, marks an answered one outdated, and revives that when it applies again', async () => {
    const { github, run } = await startProject();
    await run(red);
    const [answered] = github.comments;
    const original = answered.body;
    const reply = github.reply(answered, 'Looking.');

    await run(aPass());
    expect(github.comments).toEqual([answered, reply]);
    expect(answered.body).toContain('**Outdated:**');
    expect(github.markedReviews()[0].body).toContain('All 42 tests pass');
    const outdated = stateOf(github);
    await run(aPass());
    expect(stateOf(github)).toEqual(outdated);

    await run(blaming(inHunk));
    expect(github.comments).toEqual([{ ...answered, body: original }, reply]);
  });

  it('says nothing on a pull request that was always green, and asks GitHub once', async () => {
    const { github, run } = await startProject();
    const flaky = [{ name: 'slow', className: 'T', message: '', passedOn: 'retry' }];
    const { summary, outputs } = await run(aPass({ flaky }));
    expect(github.requests.map(({ method }) => method)).toEqual(['GET']);
    expect(summary).toContain('`T.slow` (passed on a retry)');
    expect(outputs).toMatchObject({ status: 'no-failures', 'top-suspect': '' });
  });

  it('tells the reviewer when the failing tests passed on a re-run', async () => {
    const { github, run } = await startProject();
    await run(aPass({ flaky: [{ name: 'slow', className: 'T', message: '', passedOn: 'rerun' }] }));
    expect(github.reviews[0].body).toContain('1 test failed, then passed on a re-run: likely flaky');
  });

  it.each([
    ['no reports', noReports()],
    ['reports with no tests', aPass({ testCount: 0 })],
  ])('does not take %s for a pass', async (_, diagnosis) => {
    const { github, run } = await startProject();
    await run(red);
    const before = stateOf(github);
    const { summary } = await run(diagnosis);
    expect(stateOf(github)).toEqual(before);
    expect(summary).not.toContain('pass');
  });

  it.each([
    ['job', aPass(), { 'job-status': 'failure' }],
    ['job', aPass(), { 'job-status': 'cancelled' }],
    ['command', noReports(), { run: 'exit 1' }],
  ])(
    'does not turn green, nor start a review, when the %s failed unexplained',
    async (what, diagnosis, inputs) => {
      const { github, run } = await startProject();
      await run(diagnosis, { inputs });
      expect(github.reviews).toEqual([]);
      await run(red);
      const { comments } = stateOf(github);
      const { outputs } = await run(diagnosis, { inputs });
      expect(github.reviews[0].body).toContain(`### The ${what} failed, and farloc cannot tell why`);
      expect(github.comments).toEqual(comments);
      expect(outputs.outcome).not.toBe('passed');
    },
  );

  it('clears the review when the command succeeds from a cache, with no results', async () => {
    const { github, run } = await startProject();
    await run(red);
    await run(noReports(), { inputs: { run: 'true' } });
    expect([github.reviews[0].body, github.comments]).toEqual([
      expect.stringContaining('command succeeded'),
      [],
    ]);
  });

  it.each([
    ['red', red],
    ['green', aPass()],
  ])('does not let a %s run for an older commit overwrite a newer one', async (_, late) => {
    const { github, origin, run } = await startProject();
    const event = events.pullRequest(origin);
    origin.push('feature', { 'notes.txt': 'newer' });
    await run(blaming(inChangedFile));
    const before = stateOf(github);
    const { summary } = await run(late, { event });
    expect(stateOf(github)).toEqual(before);
    expect(summary).toContain('newer commit');
  });

  it('starts no review on a closed pull request', async () => {
    const { github, run } = await startProject();
    github.pulls[0].state = 'closed';
    await run(red);
    expect(github.writes()).toEqual([]);
  });

  it('finds its review and comments on a later page', async () => {
    const { github, run } = await startProject();
    for (let count = 0; count < 120; count++) github.commentAs(person, { path: CART, body: 'Nit.' });
    await run(red);
    const writes = github.writes().length;
    await run(red);
    expect(github.writes()).toHaveLength(writes);
  });

  it('tidies up after two runs that posted at the same moment', async () => {
    const { github, run } = await startProject();
    await run(blaming(inHunk));
    const [{ user, body, html_url: url }] = github.reviews;
    const twin = github.reviewAs(user, body);
    const answered = github.commentAs(user, { path: CART, line: 12, body: github.comments[0].body });
    const reply = github.reply(answered, 'Looking.');
    await run(blaming(inHunk));
    expect(github.markedReviews()).toHaveLength(1);
    expect(twin.body).toContain(url);
    expect(github.comments).toEqual([answered, reply]);
  });
});

describe('several jobs on one pull request', () => {
  it.each([
    ['matrix leg', { inputs: { matrix: '{\n "java": 21\n}' } }],
    ['job', { env: { GITHUB_JOB: 'integration' } }],
    ['workflow', { env: { GITHUB_WORKFLOW: 'Nightly' } }],
    [
      'workflow of the same name',
      { env: { GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/b.yml@refs/pull/7/merge' } },
    ],
    ['project folder', { inputs: { 'working-directory': 'src' } }],
    ['comment-key', { inputs: { 'comment-key': 'other -->' } }],
  ])('does not let another %s clear a red result', async (_, job) => {
    const { github, run } = await startProject();
    const matrix = '{\n "java": 17\n}';
    await run(red, { inputs: { matrix } });
    const before = stateOf(github);
    await run(aPass(), { ...job, inputs: { matrix, ...job.inputs } });
    expect(stateOf(github)).toEqual(before);
    expect(github.reviews[0].body).toContain('`CI / test (17)`');
  });

  it('shares one review between jobs with the same comment-key', async () => {
    const { github, run } = await startProject();
    const inputs = { 'comment-key': 'tests' };
    await run(red, { inputs });
    await run(aPass(), { inputs, env: { GITHUB_JOB: 'retry' } });
    expect(github.markedReviews()).toMatchObject([{ body: expect.stringContaining('tests pass') }]);
  });
});

describe('identity', () => {
  const identities = [
    ['workflow', person],
    ['workflow', { login: 'other-app[bot]', type: 'Bot' }],
    ['workflow', null],
    ['app', { login: 'github-actions[bot]', type: 'Bot' }],
    ['personal', { login: 'github-actions[bot]', type: 'Bot' }],
  ];

  it.each(identities)('with the %s token, leaves alone a marker pasted by %j', async (token, paster) => {
    const { github, run } = await startProject();
    const job = { inputs: { 'github-token': TOKENS[token] } };
    await run(blaming(inHunk), job);
    github.reviews[0].user = github.comments[0].user = paster;
    const pasted = stateOf(github);

    await run(blaming(inHunk), job);
    expect(github.comments).toHaveLength(2);
    await run(aPass(), job);
    expect(github.reviews).toEqual([
      pasted.reviews[0],
      expect.objectContaining({ body: expect.stringContaining('tests pass') }),
    ]);
    expect(github.comments).toEqual(pasted.comments);
  });

  it('ignores its marker when that is quoted by the same identity', async () => {
    const { github, run } = await startProject();
    await run(blaming(inHunk));
    const [{ user, body }] = github.reviews;
    const quote = github.reviewAs(user, `Another bot says:\n${body}`);
    await run(aPass());
    expect(quote.body).toBe(`Another bot says:\n${body}`);
  });

  it('falls back on the workflow identity when GraphQL is refused too', async () => {
    const { github, run } = await startProject();
    github.fault = ({ route }) => (route === 'POST /graphql' ? 403 : undefined);
    await run(red);
    await run(aPass());
    expect(github.comments).toEqual([]);
  });
});
