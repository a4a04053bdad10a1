import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import { startFakeGitHub, TOKENS } from '../support/fake-github.js';
import { createOrigin } from '../support/fake-github-origin.js';
import { folderWith } from '../support/folders.js';
import { sources, testReport, wrongFine } from '../support/lending.js';
import { expectEnded } from '../support/processes.js';
import { events } from '../support/workflow-events.js';
import { installAction } from './action/runner.js';

const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');
const project = { ...sources, 'report.txt': Object.values(testReport(wrongFine))[0] };
const FAIL = 'echo testing; cat report.txt > junit.xml; exit 3';
/** Hangs, with an orphan that has a session of its own. */
const HANG = `(setsid sh -c 'echo $$ > "$PID_FILE"; exec sleep 600' >/dev/null 2>&1 &); sleep 600`;

function start(args, files = {}, env = {}) {
  const cwd = folderWith({ ...project, ...files });
  // Outside the project, since the re-run has a copy of that.
  const pidFile = join(folderWith(), 'pid');
  // SIGQUIT would leave a core file.
  const farloc = spawn('sh', ['-c', 'ulimit -c 0; exec "$@"', 'sh', process.execPath, CLI, ...args], {
    cwd,
    env: { ...process.env, PID_FILE: pidFile, ...env },
  });
  onTestFinished(() => void farloc.kill());
  const orphan = () => vi.waitFor(() => Number(/^\d+(?=\n)/.exec(readFileSync(pidFile, 'utf8'))[0]), 120_000);
  return { farloc, orphan, ended: once(farloc, 'exit') };
}

const run = (script, ...flags) =>
  start(['run', '--encoder', 'none', '--rerun', 'off', ...flags, '--', 'sh', '-c', script]);

describe('farloc run', () => {
  it('exits as the command did, with only the result on standard output', async () => {
    const { farloc, ended } = run(FAIL, '--format', 'json');
    const [stdout, stderr] = await Promise.all([text(farloc.stdout), text(farloc.stderr)]);
    expect(await ended).toEqual([3, null]);
    expect(JSON.parse(stdout)).toMatchObject({ status: 'located', commandFailed: true });
    expect(stderr).toMatch(/^testing\n/);
  });

  it('hands on standard input, and dies of the signal that the command died of', async () => {
    const { farloc, ended } = run('cat; kill -TERM $$');
    farloc.stdin.end('typed');
    expect(await text(farloc.stdout)).toMatch(/^typed\n.*failed/);
    expect(await ended).toEqual([null, 'SIGTERM']);
  });

  it('lets the command finish when nobody reads the output', async () => {
    const { farloc, ended } = run(`seq 200000; seq 200000 >&2; ${FAIL}`);
    farloc.stdout.destroy();
    farloc.stderr.destroy();
    expect(await ended).toEqual([3, null]);
  });

  it('lets the command clean up after a signal', async () => {
    const { farloc, ended, orphan } = run(`trap 'echo cleaned; exit 9' TERM; ${HANG}`);
    const printed = text(farloc.stdout);
    await orphan();
    farloc.kill('SIGTERM');
    expect([await ended, await printed]).toEqual([[9, null], 'cleaned\n']);
  });
});

it.each(['off', 'auto'])(
  'leaves no log after a signal during the diagnosis, with the re-run %s',
  async (rerun) => {
    // The diagnosis waits for the end of this diff, which never comes.
    const diff = join(folderWith(), 'diff');
    execFileSync('mkfifo', [diff]);
    const temporary = folderWith();
    const flags = ['--encoder', 'none', '--rerun', rerun, '--diff', diff];
    const { farloc, ended } = start(['run', ...flags, '--', 'sh', '-c', FAIL], {}, { TMPDIR: temporary });
    const writer = await open(diff, 'w');
    onTestFinished(() => writer.close());
    expect(readdirSync(temporary)).toEqual([expect.stringMatching(/^farloc-run-/)]);
    farloc.kill('SIGTERM');
    expect([await ended, readdirSync(temporary)]).toEqual([[null, 'SIGTERM'], []]);
  },
);

describe.each([
  ['farloc run', () => run(HANG)],
  [
    'the re-run',
    () =>
      start(['locate', '--encoder', 'none', '--rerun-command', 'sh hang.sh {tests}'], {
        ...testReport(wrongFine),
        'hang.sh': HANG,
      }),
  ],
])('%s', (_, begin) => {
  it.each(['SIGINT', 'SIGQUIT', 'SIGKILL'])('leaves no process after %s', async (signal) => {
    const { farloc, ended, orphan } = begin();
    const pid = await orphan();
    farloc.kill(signal);
    expect(await ended).toEqual([null, signal]);
    await expectEnded(pid);
  });
});

it("proves the cause from the Action's run input in a shallow merge, suggests the undo, and fails the step", async () => {
  const fines = (days, { top = '', note = 'Per day.' } = {}) =>
    `${top}// ${note}\nconst LOW = 20;\nconst HIGH = 50;\n\nexports.fine = (days) => {\n  const rate = days > ${days} ? HIGH : LOW;\n  return days * rate;\n};\n`.replaceAll(
      '\n',
      '\r\n',
    );
  const intro = "'use strict';\n\n";
  const origin = createOrigin({
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'fines.js': fines(7, { top: intro }),
    'fines.test.js': `require('node:test')('charges the high rate after a week', () => {
      require('node:assert').equal(require('./fines.js').fine(8), 400);
    });`,
  });
  origin.push('feature', { 'fines.js': fines(8, { top: intro, note: 'In cents a day.' }) });
  origin.push('main', { 'fines.js': fines(7, { top: `// The library's fines.\n${intro}` }) });
  const github = await startFakeGitHub(origin);
  const event = events.pullRequest(origin);
  const inputs = { run: 'env > "$RUNNER_TEMP/env.txt"\nnpm test || exit 3', encoder: 'none' };
  const env = { RUNNER_TEMP: folderWith() };
  const step = await installAction(github)({ event, workspace: origin.checkout(event.commit), inputs, env });

  expect(step).toMatchObject({ exitCode: 3, outputs: { outcome: 'proved' } });
  expect(github.markedReviews()[0].body).toContain('### Undoing this line makes the failing test pass');
  expect(github.comments.map(github.accepted)).toEqual([fines(7, { top: intro, note: 'In cents a day.' })]);
  expect(readFileSync(join(env.RUNNER_TEMP, 'env.txt'), 'utf8')).not.toContain(TOKENS.workflow);
});
