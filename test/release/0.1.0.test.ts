import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { cachedParts } from '../../src/embedding/cache-folder.js';
import { locate } from '../../src/library.js';
import { locate as realPipeline } from '../../src/pipeline/locate.js';
import { runJob } from '../action/project.js';
import { farloc } from '../cli/farloc.js';
import { filesUnder } from '../embedding/tiny-model.js';
import { startFakeGitHub } from '../support/fake-github.js';
import { createOrigin } from '../support/fake-github-origin.js';
import { fakeHub } from '../support/fake-hub.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { everythingRan, FINES, passingWaiver, sources, testReport, wrongFine } from '../support/lending.js';
import { events } from '../support/workflow-events.js';

// Release 0.1.0 wrote these fixtures for the lending library. Never write them again with a later version.
const fixture = (name) => fileURLToPath(new URL(`fixtures/0.1.0/${name}`, import.meta.url));
const released = (name) => JSON.parse(readFileSync(fixture(name), 'utf8'));
const promised = released('interface.json');
const FLAG_FIRST = { encoder: 'none', 'min-confidence': '0', 'max-comments': '1' };

function startPullRequest() {
  const origin = createOrigin({ ...sources, [FINES]: sources[FINES].replace('> 7', '>= 7') });
  origin.push('feature', { [FINES]: sources[FINES] });
  return startFakeGitHub(origin);
}

describe('the interface of release 0.1.0', () => {
  it('keeps every input with its default, and every output', () => {
    const { inputs, outputs } = parse(readFileSync('action.yml', 'utf8'));
    const defaults = Object.entries(inputs).map(([name, input]) => [name, input.default ?? null]);
    expect(Object.fromEntries(defaults)).toMatchObject(promised.inputs);
    expect(Object.keys(outputs)).toEqual(expect.arrayContaining(promised.outputs));
  });

  it.each(Object.entries(promised.flags))('keeps every flag of %s', async (command, flags) => {
    const { stdout } = await farloc([command, '--help']);
    expect(stdout.match(/(?<=^ {2})--[\w-]+/gm)).toEqual(expect.arrayContaining(flags));
  });

  it('keeps every choice that a flag offered', async () => {
    const { stdout } = await farloc(['locate', '--help']);
    for (const [flag, choices] of Object.entries(promised.choices)) {
      const offered = new RegExp(`--${flag} <(\\S+)>`).exec(stdout)[1].split('|');
      expect(offered, flag).toEqual(expect.arrayContaining(choices));
    }
  });

  it("keeps the library's exports and settings", async () => {
    const exported = readFileSync('src/library.ts', 'utf8').match(/^export [^(=;]*/gm);
    expect(exported.join(' ').match(/\w+/g)).toEqual(expect.arrayContaining(promised.exports));
    const settings = Object.fromEntries(promised.settings.map((name) => [name, undefined]));
    expect(await locate(folderWith(), settings)).toMatchObject({ status: 'no-reports' });
  });

  it.each([
    ['located', { ...sources, ...testReport(wrongFine), ...everythingRan }],
    ['no-candidates', testReport(wrongFine)],
    ['no-failures', testReport(passingWaiver)],
    ['no-reports', sources],
  ])('writes a %s result that its readers accept', async (status, files) => {
    const { stdout } = await farloc(['locate', folderWith(files), '--encoder', 'none', '--format', 'json']);
    const accepts = new Ajv().compile(released('diagnosis.schema.json'));
    accepts(JSON.parse(stdout));
    expect([JSON.parse(stdout).status, accepts.errors]).toEqual([status, null]);
  });
});

describe('what release 0.1.0 stored', () => {
  it('publishes its result file', async () => {
    const github = await startPullRequest();
    const result = released('result.json');
    result.run.headCommit = github.origin.commitOf('feature');
    const { outputs, log } = await runJob(github, undefined, {
      event: events.workflowRun(github.origin, 'acme/shop'),
      workspace: folderWith({ 'result.json': JSON.stringify(result) }),
      inputs: { mode: 'publish', 'result-file': 'result.json' },
    });
    expect(log.warnings).toEqual([]);
    expect(outputs).toMatchObject({ status: 'located', 'top-suspect': 'Fines.fineFor' });
    expect(github.reviews[0].body).toContain('Look first at [`Fines.fineFor`]');
    expect(github.comments).toMatchObject([{ path: FINES, line: 4 }]);
  });

  it('adopts its review and comment', async () => {
    const github = await startPullRequest();
    const { body, comments } = released('review.json');
    const bot = { login: 'github-actions[bot]', type: 'Bot' };
    const [review, comment] = [github.reviewAs(bot, body), github.commentAs(bot, comments[0])];
    const workspace = github.origin.checkout(github.origin.merge('feature'));
    writeFiles(workspace, { ...testReport(wrongFine), ...everythingRan });
    const inputs = { ...FLAG_FIRST, exclude: '**/Isbn.java', 'max-comments': '3' };
    await runJob(github, undefined, { workspace, inputs, services: { locate: realPipeline } });

    const head = github.origin.commitOf('feature');
    expect(github.markedReviews()).toMatchObject([{ id: review.id, body: expect.stringContaining(head) }]);
    expect(github.comments.filter((one) => one.body.includes('[`Fines.fineFor`]'))).toMatchObject([
      { id: comment.id, body: expect.stringContaining(head) },
    ]);
  });

  it('reuses its cache folders, with no download and no new vector', async () => {
    const hub = await fakeHub();
    const cacheDir = folderWith();
    cpSync(fixture('cache'), cacheDir, { recursive: true });
    const flags = ['--encoder', 'acme/tiny', '--cache-dir', cacheDir];
    const { stdout } = await farloc(['warm', folderWith(sources), ...flags]);
    expect(stdout).toContain('Cached acme/tiny');
    expect(hub.requests).toEqual([]);
    expect(filesUnder(cacheDir)).toEqual(filesUnder(fixture('cache')));
    expect(cachedParts(cacheDir).runtime).toBe(join(cacheDir, 'runtime-v1'));
  });
});
