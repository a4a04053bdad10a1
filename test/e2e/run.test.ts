import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import { startFakeGitHub, TOKENS } from '../support/fake-github.js';
import { createOrigin } from '../support/fake-github-origin.js';
import { folderWith } from '../support/folders.js';
import { FINES, sources, testReport, wrongFine } from '../support/lending.js';
import { expectEnded } from '../support/processes.js';
import { events } from '../support/workflow-events.js';
import { installAction } from './action/runner.js';

const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');
const project = { ...sources, 'report.txt': Object.values(testReport(wrongFine))[0] };
const FAIL = 'echo testing; cat report.txt > junit.xml; exit 3';
/** Hangs, with an orphan that has a session of its own. */
const HANG = `(setsid sh -c 'echo $$ > pid; exec sleep 600' >/dev/null 2>&1 &); sleep 600`;

function start(args, files = {}) {
  const cwd = folderWith({ ...project, ...files });
  // SIGQUIT would leave a core file.
  const farloc = spawn('sh', ['-c', 'ulimit -c 0; exec "$@"', 'sh', process.execPath, CLI, ...args], { cwd });
  onTestFinished(() => void farloc.kill());
  const orphan = () =>
    vi.waitFor(() => Number(/^\d+(?=\n)/.exec(readFileSync(join(cwd, 'pid'), 'utf8'))[0]), 120_000);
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

it("runs the Action's run input, posts the review and fails the step", async () => {
  const origin = createOrigin(project);
  origin.push('feature', { [FINES]: sources[FINES].replace('> 7', '> 8') });
  const github = await startFakeGitHub(origin);
  const event = events.pullRequest(origin);
  const workspace = origin.checkout(event.commit);
  const inputs = { run: `env > env.txt\n${FAIL}`, encoder: 'none', rerun: 'off' };
  const step = await installAction(github)({ event, workspace, inputs });
  expect(step).toMatchObject({
    exitCode: 3,
    outputs: { status: 'located' },
    log: expect.stringMatching(/^testing\n/),
  });
  expect(github.markedReviews()).toHaveLength(1);
  expect(readFileSync(join(workspace, 'env.txt'), 'utf8')).not.toContain(TOKENS.workflow);
});
