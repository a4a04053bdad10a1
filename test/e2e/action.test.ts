import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderWith, writeFiles } from '../support/folders.js';
import { events } from '../support/workflow-events.js';
import { startFakeCache } from './action/fake-cache.js';
import { installAction } from './action/runner.js';
import { BUG, build, commentOn, FLAG_ALL, PARCEL, startShop, withRecordedReports } from './action/shop.js';

const FAULTY = 'Parcel.billableKilograms';
const MINILM = 'Xenova/all-MiniLM-L6-v2';
const inputs = { ...FLAG_ALL, encoder: 'none' };
const warningsIn = (log) => log.match(/^::warning.*/gm) ?? [];

describe('the bundled Action, after a real Maven build', () => {
  it.each([
    ['with coverage', true, 'whole-suite coverage'],
    ['after a plain failing build', false, 'no coverage'],
  ])('reviews the pull request %s', async (_, keepCoverage, coverage) => {
    const { github, origin, lineOf } = await startShop();
    const job = await build(origin, undefined, { keepCoverage });
    expect(existsSync(join(job.workspace, 'target/site/jacoco/jacoco.xml'))).toBe(keepCoverage);

    const { exitCode, outputs, result, summary } = await installAction(github)({ ...job, inputs });

    expect(exitCode).toBe(0);
    const [review, ...others] = github.markedReviews();
    expect(others).toEqual([]);
    expect(review).toMatchObject({ state: 'COMMENTED', commit_id: origin.commitOf('feature') });
    expect(review.body).toContain('### 4 tests failed');
    expect(review.body).toContain(
      `[\`${FAULTY}\`](https://github.com/acme/shop/blob/${review.commit_id}/${PARCEL}#L`,
    );
    expect(review.body).toContain(coverage);
    expect(review.body.includes('maven.test.failure.ignore')).toBe(!keepCoverage);
    expect(commentOn(github, FAULTY)).toMatchObject({
      path: PARCEL,
      line: lineOf('feature', PARCEL, BUG),
      pull_request_review_id: review.id,
    });
    expect(github.requests.filter(({ refused }) => refused)).toEqual([]);
    expect(review.body).toContain(summary.trim());
    expect(outputs).toMatchObject({ status: 'located', 'top-suspect': result.suspects[0].name });
  });

  it('fills the cache on a green push, and ranks from it with a real encoder and no download', async () => {
    const { github, origin } = await startShop();
    const [step, cache, cacheDir] = [installAction(github), await startFakeCache(), folderWith()];
    const withEncoder = { ...inputs, encoder: MINILM, 'cache-dir': cacheDir };
    const onNewMachine = (job, env) => {
      rmSync(cacheDir, { recursive: true, force: true });
      return step({ ...job, inputs: withEncoder, env: { ...cache.env, ...env } });
    };
    const green = await build(origin, events.push(origin, 'main'));

    const filling = await onNewMachine(green);
    expect(warningsIn(filling.log)).toEqual([]);
    expect(cache.entries.filter(({ ready }) => ready).map(({ key }) => key.split('-')[2])).toEqual([
      'runtime',
      'model',
      'vectors',
    ]);

    expect((await onNewMachine(green)).outputs.status).toBe('no-failures');
    expect(existsSync(cacheDir)).toBe(false);

    // Neither the hub nor npm can serve anything, so only what was restored can work.
    const offline = {
      HF_ENDPOINT: github.apiUrl,
      npm_config_offline: 'true',
      npm_config_cache: folderWith(),
    };
    const { result, log } = await onNewMachine(withRecordedReports(origin), offline);
    expect(warningsIn(log)).toEqual([]);
    expect(result.stages.encoder).toBe(MINILM);
    expect(commentOn(github, FAULTY)).toBeDefined();
  });
});

describe('the bundled Action', () => {
  it('loads no model and writes nothing when no test fails', async () => {
    const { github, origin } = await startShop();
    const job = withRecordedReports(origin);
    const cacheDir = folderWith();
    const passing = { 'test-reports': '**/TEST-*.MoneyTest.xml', 'cache-dir': cacheDir };
    const { exitCode, outputs } = await installAction(github)({ ...job, inputs: passing });
    expect([exitCode, outputs.status]).toEqual([0, 'no-failures']);
    expect([...readdirSync(cacheDir), ...github.writes()]).toEqual([]);
  });

  it('fails the job for bad inputs, and for missing reports only when told to', async () => {
    const { github, origin } = await startShop();
    const event = events.pullRequest(origin);
    const run = (given) =>
      installAction(github)({ event, workspace: origin.checkout(event.commit), inputs: given });
    expect(await run({ top: 'ten' })).toMatchObject({
      exitCode: 1,
      log: expect.stringMatching(/^::error::.*top must be/),
    });
    expect(await run({})).toMatchObject({
      exitCode: 0,
      summary: expect.stringContaining('surefire-reports'),
    });
    expect(await run({ 'fail-on-error': 'true' })).toMatchObject({
      exitCode: 1,
      outputs: { status: 'no-reports' },
    });
  });

  it('does not fail the job for an error thrown outside the run', async () => {
    const { github, origin } = await startShop();
    const stray = encodeURIComponent(`process.once('beforeExit', () => { throw new Error('stray'); })`);
    const env = { NODE_OPTIONS: `--import=data:text/javascript,${stray}` };
    const { exitCode, log } = await installAction(github)({ ...withRecordedReports(origin), inputs, env });
    expect(exitCode).toBe(0);
    expect(warningsIn(log)).toEqual([expect.stringContaining('stray')]);
  });

  it("keeps a report's commands, mentions, properties and secrets out of the log and the review", async () => {
    const { github, origin } = await startShop();
    const job = withRecordedReports(origin);
    const secret = 'a-secret-of-the-job-42';
    const text = `&#10;::stop-commands::x&#10;##[error]y @octocat ${secret}`;
    writeFiles(job.workspace, {
      'odd.xml': `<testsuite><properties><property name="db" value="from-properties"/></properties>
        <testcase classname="com.example.shop.cart.CartTest" name="${text}"><failure message="${text}"/></testcase></testsuite>`,
    });
    const { log, summary } = await installAction(github)({
      ...job,
      inputs: { ...inputs, 'test-reports': 'odd.xml' },
      env: { DEPLOY_TOKEN: secret },
    });
    expect(log).toContain('stop-commands');
    expect(log).not.toMatch(/^\s*::(?!notice|warning)|##\[/m);
    const posted = [...github.reviews, ...github.comments].map(({ body }) => body).join('\n');
    expect(log + summary + posted).not.toMatch(new RegExp(`${secret}|from-properties`));
    expect(posted.replace(/```[^]*?```|`[^`]*`/g, '')).not.toContain('@octocat');
  });
});
