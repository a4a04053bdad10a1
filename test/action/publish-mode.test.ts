import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { aDiagnosisSaying, aPass, CART } from '../support/diagnoses.js';
import { TOKENS } from '../support/fake-github.js';
import { folderWith } from '../support/folders.js';
import { events } from '../support/workflow-events.js';
import { anchorsOf, blaming, inHunk, unitAt, source, startProject } from './project.js';

async function startFork() {
  const { github, origin, run } = await startProject();
  github.pulls[0].owner = 'visitor';
  const save = async (diagnosis, inputs) => {
    const event = events.pullRequest(origin, 'visitor/shop');
    const { outputs } = await run(diagnosis, {
      event,
      inputs: { 'github-token': TOKENS.readOnly, ...inputs },
    });
    return JSON.parse(readFileSync(outputs['result-file'], 'utf8'));
  };
  const publishFolder = (workspace, event = events.workflowRun(origin, 'visitor/shop')) =>
    run(undefined, {
      event,
      workspace,
      env: { GITHUB_WORKFLOW: 'Publish' },
      inputs: { mode: 'publish', 'result-file': 'results' },
    });
  const publish = (results, event) => {
    const textOf = (result) => (typeof result === 'string' ? result : JSON.stringify(result));
    const files = results.map((result, index) => [`results/leg-${index}/result.json`, textOf(result)]);
    return publishFolder(folderWith(Object.fromEntries(files)), event);
  };
  return { github, origin, save, publish, publishFolder };
}

describe('mode: publish', () => {
  it("posts a fork's result on the head's lines with no checkout, and later its pass", async () => {
    const { github, origin, save, publish } = await startFork();
    origin.push('main', { [CART]: source('cart', {}, ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']) });
    const result = await save(blaming(unitAt('Cart.total', 20)));
    expect(github.reviews).toEqual([]);

    const { outputs } = await publish([result]);
    expect(anchorsOf(github)).toEqual([`${CART}:12`]);
    expect(outputs).toMatchObject({ status: 'located', 'review-url': github.reviews[0].html_url });

    await publish([await save(aPass())]);
    expect(github.reviews).toMatchObject([{ body: expect.stringContaining('tests pass') }]);
    expect(github.comments).toEqual([]);
  });

  it('keeps matrix legs apart', async () => {
    const { github, save, publish } = await startFork();
    const green = await save(aPass(), { matrix: '{"java":21}' });
    const { outputs } = await publish([green, await save(blaming(inHunk), { matrix: '{"java":17}' }), green]);
    expect(github.reviews).toMatchObject([{ body: expect.stringMatching(/1 test failed[^]*test \(17\)/) }]);
    expect(outputs.status).toBe('located');
  });

  it('adds nothing when the first workflow could post by itself', async () => {
    const { github, save, publish } = await startFork();
    const result = await save(blaming(inHunk), { 'github-token': TOKENS.workflow });
    await publish([result]);
    expect(github.writes()).toHaveLength(1);
  });

  it('cannot be steered to a pull request with another head', async () => {
    const { github, origin, save, publish } = await startFork();
    origin.push('other', { 'notes.txt': 'unrelated' });
    github.pulls.unshift({ number: 3, branch: 'other', owner: 'acme', state: 'open' });
    const result = await save(blaming(inHunk));
    await publish([{ ...result, run: { ...result.run, pullNumber: 3 } }]);
    expect(github.reviews).toMatchObject([{ pull: 7 }]);
  });

  it('posts nothing once the fork has pushed again', async () => {
    const { github, origin, save, publish } = await startFork();
    const result = await save(blaming(inHunk));
    const event = events.workflowRun(origin, 'visitor/shop');
    origin.push('feature', { 'notes.txt': 'newer' });
    const { summary, annotations } = await publish([result], event);
    expect([...github.reviews, ...annotations]).toEqual([]);
    expect(summary).toContain('Look first at');
  });

  it('renders the text of a result afresh, as text', async () => {
    const { github, save, publish } = await startFork();
    const { run } = await save(blaming(inHunk));
    const text = '@octocat';
    await publish([{ ...aDiagnosisSaying(text), run: { ...run, label: text } }]);
    expect(github.reviews[0].body).toContain(text);
    expect(github.reviews[0].body.replace(/```[^]*?```|`[^`]*`/g, '')).not.toContain(text);
  });

  const inRun = (fields) => (result) => ({ ...result, run: { ...result.run, ...fields } });
  it.each([
    ['broken JSON', () => '{"secret', 'it is not JSON'],
    ['another schema', (result) => ({ ...result, schemaVersion: 2 }), 'see schemaVersion'],
    ["the CLI's result", (result) => ({ ...result, run: undefined }), 'see run'],
    ['another commit', inRun({ headCommit: 'a'.repeat(40) }), 'but the run was for'],
    ['a key that ends the marker', inRun({ key: '0 --> @octocat' }), 'see run.key'],
    [
      'a commit that ends a link',
      inRun({ testedCommit: 'main) ![x](//example.com' }),
      'see run.testedCommit',
    ],
    ['a prefix that climbs', inRun({ prefix: '../../other/' }), 'outside the repository'],
    [
      'an absolute path',
      (result) => ({ ...result, suspects: [{ ...inHunk, path: '/abs' }] }),
      'outside the repository',
    ],
    [
      'too many suspects',
      (result) => ({ ...result, suspects: Array(1001).fill(inHunk) }),
      'over 1000 suspects',
    ],
    ['too large a file', () => ' '.repeat(33 * 1024 * 1024), 'over the 32 MB limit'],
  ])('refuses %s, and publishes the other results', async (_, spoil, cause) => {
    const { github, save, publish } = await startFork();
    const result = await save(blaming(inHunk));
    const { log, failure } = await publish([spoil(inRun({ key: '0'.repeat(16) })(result)), result]);
    expect(log.warnings).toEqual([
      expect.stringMatching(`^results/leg-0/result.json was not published: .*${cause}`),
    ]);
    expect(github.markedReviews()).toHaveLength(1);
    expect(failure).toBeUndefined();
  });

  it('follows no link in an artifact', async () => {
    const { github, save, publishFolder } = await startFork();
    const elsewhere = folderWith({ 'result.json': JSON.stringify(await save(blaming(inHunk))) });
    const workspace = folderWith({ 'results/readme.txt': '' });
    symlinkSync(elsewhere, join(workspace, 'results/folder'));
    symlinkSync(join(elsewhere, 'result.json'), join(workspace, 'results/file.json'));
    const { outputs, log } = await publishFolder(workspace);
    expect(github.reviews).toEqual([]);
    expect(outputs.status).toBe('error');
    expect(log.warnings[0]).toContain('There is no result at');
  });

  it('caps the number of results, and keeps the summary within its limit', async () => {
    const { github, save, publish } = await startFork();
    const { run } = await save(blaming(inHunk));
    const wordy = { ...aDiagnosisSaying('語'.repeat(1000)), warnings: Array(12).fill('語'.repeat(1000)) };
    const results = Array.from({ length: 45 }, (_, index) => ({
      ...wordy,
      run: { ...run, key: String(index).padStart(16, '0') },
    }));
    const { summary, log } = await publish(results);
    expect(github.markedReviews()).toHaveLength(40);
    expect(log.warnings).toEqual(['Only 40 of 45 results were read.']);
    expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024);
  });
});
