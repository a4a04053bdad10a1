import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { aDiagnosis, aFailure, CART } from '../support/diagnoses.js';
import { startFakeGitHub } from '../support/fake-github.js';
import { createOrigin } from '../support/fake-github-origin.js';
import { folderWith } from '../support/folders.js';
import { aProof, patchOf } from '../support/proofs.js';
import { events } from '../support/workflow-events.js';
import { blaming, inHunk, runJob, source, startProject, TAX, unitAt } from './project.js';

const BUGGY = source('cart', { 12: 'the bug' });
const undoing = (before, after, line = 12) =>
  blaming(unitAt('Cart.total', line, { proof: aProof(patchOf(CART, before, after)) }));
const proved = undoing(BUGGY, source('cart'));
const crlf = (text) => text.replaceAll('\n', '\r\n');
const without = (line) => source('cart').replace(`cart line ${line}\n`, '');

async function reviewOfUndoing(base, head, { tested = (text) => text, inputs } = {}) {
  const origin = createOrigin({ [CART]: base });
  origin.push('feature', { [CART]: head });
  const github = await startFakeGitHub(origin);
  await runJob(github, undoing(tested(head), tested(base)), { inputs });
  return github;
}

describe('a proof as a suggestion', () => {
  it.each([
    ['one line', source('cart'), BUGGY],
    ['two edits in a hunk', source('cart'), source('cart', { 10: 'x', 11: 'y\nz', 14: 'w' })],
    ['fences, tabs and markup', source('cart', { 12: '```\n\t<!-- @a -->  \n````x' }), BUGGY],
    ['CRLF', crlf(source('cart')), crlf(source('cart', { 12: 'x', 13: 'y' }))],
    ['an added line', without(12), source('cart')],
    ['a removed line', source('cart'), without(12)],
    ['a removed first line', source('cart'), without(1)],
    ['a line that was empty', source('cart', { 12: '' }), BUGGY],
    ['a last line with no line break', source('cart').trimEnd(), source('cart', { 60: 'x' }).trimEnd()],
  ])('gives back the very bytes: %s', async (_, base, head) => {
    const github = await reviewOfUndoing(base, head);
    expect(github.comments.map(github.accepted)).toEqual([base]);
    expect(github.writes()).toHaveLength(1);
  });

  it("has the repository's line ends, whatever the checkout made of them", async () => {
    const github = await reviewOfUndoing(source('cart'), BUGGY, { tested: crlf });
    expect(github.comments.map(github.accepted)).toEqual([source('cart')]);
  });

  it.each([
    ['spans two hunks', source('cart'), source('cart', { 12: 'x', 40: 'y' })],
    ['adds the final line break', source('cart'), source('cart').trimEnd()],
    ['was masked', source('cart', { 12: 'key = "llm-key-0006"' }), BUGGY],
  ])('is a plain patch when it %s', async (_, base, head) => {
    const { comments } = await reviewOfUndoing(base, head, { inputs: { 'llm-api-key': 'llm-key-0006' } });
    expect(comments).toMatchObject([{ body: expect.stringContaining('```diff') }]);
    expect(comments[0].body).not.toMatch(/suggestion|llm-key/);
  });

  it("stands on the head's lines when main has moved them in the merge", async () => {
    const { github, origin, run } = await startProject();
    const top = ['a', 'b', 'c'];
    origin.push('main', { [CART]: source('cart', {}, top) });
    await run(undoing(source('cart', { 12: 'the bug' }, top), source('cart', {}, top), 15));
    expect(github.comments.map(github.accepted)).toEqual([source('cart')]);
  });

  it('replaces a comment on another line, and is disarmed when it no longer holds', async () => {
    const { github, run } = await startProject();
    await run(blaming({ ...inHunk, line: 13 }));
    await run(proved);
    expect(github.comments.map(github.accepted)).toEqual([source('cart')]);
    const writes = github.writes().length;
    await run(proved);
    expect(github.writes()).toHaveLength(writes);

    github.reply(github.comments[0], 'Looking.');
    await run(blaming());
    expect(github.comments[0].body).not.toContain('```suggestion');
  });

  it('becomes a plain patch on the file when GitHub refuses its lines', async () => {
    const { github, run } = await startProject();
    github.refusesAnchor = ({ line }) => line !== undefined;
    await run(proved);
    await run(proved);
    expect(github.comments).toMatchObject([
      { subject_type: 'file', body: expect.stringContaining('```diff') },
    ]);
  });

  it('is never offered from a result that a fork may have written', async () => {
    const { github, origin, run } = await startProject();
    const { outputs } = await run(proved, { inputs: { comment: 'off' } });
    const published = await run(undefined, {
      event: events.workflowRun(origin, 'acme/shop'),
      workspace: folderWith({ 'result.json': readFileSync(outputs['result-file']) }),
      inputs: { mode: 'publish', 'result-file': 'result.json' },
    });
    expect(published.outputs.outcome).toBe('proved');
    expect(github.comments).toMatchObject([{ line: 12, body: expect.stringContaining('```diff') }]);
    expect(github.comments[0].body).not.toContain('suggestion');
  });
});

it("gives a SARIF fix the repository's path", async () => {
  const { run } = await startProject({ folder: 'shop/' });
  const { workspace } = await run(proved, {
    inputs: { 'working-directory': 'shop', 'sarif-file': 'out.sarif' },
  });
  const [result] = JSON.parse(readFileSync(join(workspace, 'out.sarif'), 'utf8')).runs[0].results;
  expect(result.fixes[0].artifactChanges[0].artifactLocation.uri).toBe(`shop/${CART}`);
});

it('ranks an older fault in the body, and marks no line for it', async () => {
  const { github, run } = await startProject();
  const { outputs, annotations } = await run(
    aDiagnosis({ failures: [aFailure({ onBase: 'fails' })], suspects: [inHunk] }),
  );
  expect(github.reviews[0].body).toMatch(/### This test already fails on main\n[^]*Cart\.total/);
  expect([outputs.outcome, github.comments, annotations]).toEqual(['already-failing', [], []]);
});

describe('the change that experiments get', () => {
  it("has the merge's base, files beside the workspace, and the base's bytes of any size", async () => {
    const { github, origin, run } = await startProject({ folder: 'shop/' });
    origin.push('feature', { [`shop/${TAX}`]: null, 'pom.xml': '<project/>\n' });
    const base = origin.push('main', { 'notes.txt': 'later' });
    github.maxContentBytes = 10;
    const { change } = await run(proved, { inputs: { 'working-directory': 'shop' } });
    expect(change).toMatchObject({ base, isPartial: false });
    expect(change.files.map(({ status, path }) => `${status} ${path}`)).toEqual([
      'added ../pom.xml',
      `modified ${CART}`,
      `deleted ${TAX}`,
    ]);
    expect(String(await change.readBase(TAX))).toBe(source('tax'));
  });

  it('has the merge base when the head itself was checked out', async () => {
    const { origin, run } = await startProject();
    const base = origin.commitOf('main');
    origin.push('main', { 'notes.txt': 'later' });
    const { change } = await run(proved, {
      event: events.push(origin, 'feature'),
      inputs: { rerun: 'auto' },
    });
    expect(change.base).toBe(base);
  });
});
