import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/system/errors.js';
import { aDiagnosis, aFailure, CART, noReports } from '../support/diagnoses.js';
import { TOKENS } from '../support/fake-github.js';
import { folderWith } from '../support/folders.js';
import { blaming, inHunk, inUntouchedFile, startProject } from './project.js';

const red = blaming(inHunk, inUntouchedFile);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const throwing = (error) => ({ locate: () => Promise.reject(error) });

describe('how much is posted', () => {
  it('comment: summary writes the summary and annotations only', async () => {
    const { github, run } = await startProject();
    const { summary, annotations } = await run(red, { inputs: { comment: 'summary' } });
    expect(github.writes()).toEqual([]);
    expect(summary).toContain('Look first at');
    expect(annotations).toHaveLength(2);
  });

  it('comment: off leaves the log, the outputs and the result', async () => {
    const { github, run } = await startProject();
    const { summary, annotations, outputs, log } = await run(red, { inputs: { comment: 'off' } });
    expect([...github.writes(), ...annotations, ...summary]).toEqual([]);
    expect(log.infos.join('\n')).toContain('Look first at Cart.total');
    expect(readJson(outputs['result-file'])).toMatchObject(red);
  });

  it('dry-run says where comments would go, and changes nothing', async () => {
    const { github, run } = await startProject();
    const { summary, annotations } = await run(red, { inputs: { 'dry-run': 'true' } });
    expect([...github.writes(), ...annotations]).toEqual([]);
    expect(summary).toContain(`Comments would go on ${CART}:12.`);
  });
});

describe('files', () => {
  it("writes the result and SARIF where told, the latter in the repository's paths", async () => {
    const { run } = await startProject({ folder: 'shop/' });
    const inputs = { 'working-directory': 'shop', 'result-file': 'out/r.json', 'sarif-file': 'out/r.sarif' };
    const { workspace, outputs } = await run(red, { inputs });
    expect(outputs['result-file']).toBe(join(workspace, 'out/r.json'));
    expect(readJson(outputs['result-file']).suspects[0].path).toBe(CART);
    const [result] = readJson(join(workspace, 'out/r.sarif')).runs[0].results;
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe(`shop/${CART}`);
  });

  it('still posts the review when a file cannot be written', async () => {
    const { github, run } = await startProject();
    const { log } = await run(red, { inputs: { 'result-file': 'src' } });
    expect(log.warnings).toEqual([expect.stringMatching(/^Cannot write .*Set result-file/)]);
    expect(github.markedReviews()).toHaveLength(1);
  });

  it('masks secrets in the review, the comments, the summary and the result', async () => {
    const { github, run } = await startProject();
    const secrets = [TOKENS.workflow, 'the-llm-key-1234', `ghp_${'a1'.repeat(18)}`];
    const text = `leaked ${secrets.join(' ')}`;
    const diagnosis = aDiagnosis({
      failures: [aFailure({ message: text })],
      suspects: [{ ...inHunk, reason: text }],
    });
    const { summary, outputs } = await run(diagnosis, { inputs: { 'llm-api-key': secrets[1] } });
    const result = readFileSync(outputs['result-file'], 'utf8');
    for (const written of [github.reviews[0].body, github.comments[0].body, summary, result]) {
      expect(written).toMatch(/leaked/i);
      secrets.forEach((secret) => expect(written).not.toContain(secret));
    }
  });
});

describe('failing the job', () => {
  it('reports all bad inputs at once', async () => {
    const { github, run } = await startProject();
    const inputs = {
      'max-comments': 'many',
      comment: 'yes',
      mode: 'publish',
      'working-directory': 'nowhere',
    };
    expect((await run(red, { inputs })).failure).toBe(
      [
        'Bad options:',
        '  max-comments must be a whole number from 0 to 10, but got "many".',
        '  comment must be one of review, summary, off, but got "yes".',
        '  working-directory must be a folder in the workspace, but got "nowhere".',
        '  mode "publish" needs result-file: the file or folder of results to publish.',
      ].join('\n'),
    );
    expect(github.requests).toEqual([]);
  });

  it.each(['..', 'link', 'file/below'])('refuses the working-directory %s', async (directory) => {
    const { run } = await startProject();
    const workspace = folderWith({ file: '' });
    symlinkSync(folderWith(), join(workspace, 'link'));
    const { failure } = await run(red, { workspace, inputs: { 'working-directory': directory } });
    expect(failure).toContain('working-directory must be a folder in the workspace');
  });

  it.each([
    ['a crash', red, { services: throwing(new TypeError('boom')) }, 'boom'],
    ['no reports', noReports(), {}, 'No test results'],
    ['a refused review', red, { inputs: { 'github-token': TOKENS.readOnly } }, 'pull-requests: write'],
    ['an unreadable event', red, { env: { GITHUB_EVENT_PATH: 'missing.json' } }, 'GITHUB_EVENT_PATH'],
  ])('fails for %s only with fail-on-error', async (_, diagnosis, job, cause) => {
    const { run } = await startProject();
    const lenient = await run(diagnosis, job);
    expect(lenient.failure).toBeUndefined();
    expect(lenient.summary).not.toBe('');
    const strict = await run(diagnosis, { ...job, inputs: { ...job.inputs, 'fail-on-error': 'true' } });
    expect(strict.failure).toContain(cause);
  });

  it("gives a user's mistake one plain message, and a bug its stack", async () => {
    const { run } = await startProject();
    const mistake = await run(red, { services: throwing(new UserError('No such diff. Give a file.')) });
    expect(mistake.log.warnings).toEqual(['No such diff. Give a file.']);
    expect(mistake.outputs.status).toBe('error');
    const bug = await run(red, { services: throwing(new TypeError('boom')) });
    expect(bug.log.warnings[0]).toMatch(/bug in farloc[^]*TypeError: boom\n +at /);
  });
});
