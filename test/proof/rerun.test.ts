import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { folderWith } from '../support/folders.js';
import { checksums, isRunning, rerunIn, targetOf } from './harness.js';
import { interruptRerun } from './interrupt.js';

const RUNNER = `"${process.execPath}" "${join(import.meta.dirname, 'fixtures/runner.cjs')}"`;
const COMMAND = { 'rerun-command': `${RUNNER} reports {names}` };

beforeEach(() => {
  vi.stubEnv('GITHUB_EVENT_NAME', 'pull_request');
  vi.stubEnv('CALLS_FILE', join(folderWith(), 'calls.jsonl'));
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** A workspace after a build in which these tests failed and passed. */
function built(failed, passed = []) {
  const escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const testCase = (result) => (name) =>
    `<testcase classname="cart" name="${escaped(name)}">${result}</testcase>`;
  const cases = [...failed.map(testCase('<failure message="wrong total"/>')), ...passed.map(testCase(''))];
  return folderWith({
    'cart.js': 'line\n'.repeat(9),
    'reports/junit.xml': `<testsuite>${cases.join('')}</testsuite>`,
    'reports/lcov.info': 'SF:cart.js\nDA:9,1\nend_of_record\n',
    '.coverage': 'old data',
  });
}

function calls() {
  const file = process.env.CALLS_FILE;
  // The last line may be half written.
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

const eachAlone = (failures) => failures.map((failure) => [targetOf(failure)]);
const linesOf = ({ lines }) => [...lines.get('cart.js')];

describe('the re-run', () => {
  it.each([{}, { ...COMMAND, rerun: 'off' }])(
    'does nothing and says nothing when off: %j',
    async (options) => {
      const root = built(['fails1']);
      const { rerun, log } = await rerunIn(root, options);
      expect([rerun, log.warnings, log.infos, calls()]).toEqual([undefined, [], [], []]);
    },
  );

  it.each(['workflow_run', 'pull_request_target'])('is refused under %s', async (event) => {
    vi.stubEnv('GITHUB_EVENT_NAME', event);
    const root = built(['fails1']);
    const { rerun, log } = await rerunIn(root, COMMAND);
    expect([rerun, calls()]).toEqual([undefined, []]);
    expect(log.warnings).toEqual([expect.stringContaining(`not re-run: under ${event}`)]);
  });

  it('gives the first batches their own coverage, and the rest one together', async () => {
    const { rerun, failures } = await rerunIn(
      built(['fails1', 'fails2', 'fails3', 'fails4']),
      COMMAND,
      eachAlone,
    );
    expect(rerun.failing.map(linesOf)).toEqual([[1], [2], [3, 4]]);
    expect(rerun.failing[1].tests[0]).toBe(failures[1].id);
  });

  it('puts all further batches together and leaves out passing tests when time is short', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const root = built(['fails1', 'fails2', 'fails3'], ['passes5']);
    const started = Date.now();
    const slowDown = setInterval(() => vi.setSystemTime(started + calls().length * 110_000), 1);
    const { rerun } = await rerunIn(root, COMMAND, eachAlone).finally(() => clearInterval(slowDown));
    expect(calls().map(({ names }) => names)).toEqual([['fails1'], ['fails2', 'fails3']]);
    expect([rerun.failing.length, rerun.passing]).toEqual([2, []]);
  });

  it('measures passing tests of the same class without the failing ones', async () => {
    const { rerun } = await rerunIn(built(['fails1'], ['passes5', 'passes6']), COMMAND);
    expect(rerun.passing.map(linesOf)).toEqual([[5, 6]]);
  });

  it('drops the coverage of passing tests when one of them fails this time', async () => {
    const { rerun, log } = await rerunIn(built(['fails1'], ['passes5', 'turnsRed6']), COMMAND);
    expect([rerun.passing, log.warnings]).toEqual([[], []]);
  });

  it('calls flaky only what ran and passed', async () => {
    const { rerun, log } = await rerunIn(built(['flakes', 'skips', 'vanishes']), COMMAND);
    expect(rerun.flaky).toEqual(['cart#flakes']);
    expect(rerun.failing).toEqual([]);
    expect(log.infos).toContainEqual(expect.stringContaining('1 test passed again: likely flaky'));
  });

  it('tells a test that fails only after others from a flaky one', async () => {
    const { rerun, log } = await rerunIn(built(['needsOthers'], ['passes5']), COMMAND);
    expect(rerun).toMatchObject({ flaky: [], reproduced: [{ id: 'cart#needsOthers', needsOthers: true }] });
    expect(log.warnings).toEqual([expect.stringContaining('passed alone and failed after other tests')]);
  });

  it('goes on to the next batch when a filter matched nothing', async () => {
    const { rerun, log } = await rerunIn(built(['vanishes', 'fails2']), COMMAND, eachAlone);
    expect(rerun.failing.map(linesOf)).toEqual([[2]]);
    expect(log.warnings).toEqual([]);
  });

  it('does not call flaky what failed on a matrix leg and passes on this machine', async () => {
    const onWindows = (failures) => [failures.map((failure) => targetOf({ ...failure, legs: ['windows'] }))];
    const { rerun } = await rerunIn(built(['flakes', 'fails2']), COMMAND, onWindows);
    expect(rerun.flaky).toEqual([]);
  });

  it('runs a sample of every batch when hundreds of tests fail', async () => {
    const root = built([...Array.from({ length: 300 }, (_, index) => `fails${index}x`), 'a', 'b', 'last']);
    const toBatches = (all) => [all.slice(300, 301), all.slice(301, 302), all.slice(0, 300), all.slice(302)];
    await rerunIn(root, COMMAND, (failures) => toBatches(failures.map(targetOf)));
    expect(calls().map(({ names }) => names.length)).toEqual([1, 1, 98, 203]);
    expect(calls()[2].names).toContain('last');
  });
});

describe('the child', () => {
  it('gets each test name as one argument that nothing has interpreted', async () => {
    const names = ['$(touch made); `touch made` & "a" > made', '{output} {names} $&', '*'];
    const root = built([...names, '--delete']);
    await rerunIn(root, { ...COMMAND, 'rerun-args': '"extra word"' });
    expect(calls()[0].names).toEqual([...names, 'extra word']);
    expect(existsSync(join(root, 'made'))).toBe(false);
  });

  it("sees the build's variables, but neither the GitHub token nor the LLM key", async () => {
    const secrets = { 'github-token': 'token-of-the-workflow', 'llm-api-key': 'key-of-the-model' };
    vi.stubEnv('INPUT_GITHUB-TOKEN', secrets['github-token']);
    vi.stubEnv('RENAMED', secrets['llm-api-key']);
    vi.stubEnv('DB_PASSWORD', 'needed-by-the-tests');
    const root = built(['fails1']);
    await rerunIn(root, { ...COMMAND, ...secrets });
    const [{ env }] = calls();
    expect(env.DB_PASSWORD).toBe('needed-by-the-tests');
    expect(JSON.stringify(env)).not.toMatch(/token-of-the-workflow|key-of-the-model/);
  });

  it('finds no old coverage data to add to', async () => {
    const root = built(['fails1']);
    await rerunIn(root, COMMAND);
    expect(calls()[0].sawOldData).toBe(false);
  });
});

it('reads the reports of a command that goes to the checkout by itself', async () => {
  const root = built(['fails2']);
  const script = join(
    folderWith({
      'in-checkout.cjs': `process.chdir(${JSON.stringify(root)});\nrequire(${JSON.stringify(join(import.meta.dirname, 'fixtures/runner.cjs'))});`,
    }),
    'in-checkout.cjs',
  );
  const { rerun } = await rerunIn(root, {
    'rerun-command': `"${process.execPath}" "${script}" reports {names}`,
  });
  expect(linesOf(rerun.failing[0])).toEqual([2]);
});

describe("the user's reports", () => {
  it.each(['reports', 'elsewhere', '{output}'])(
    'are as they were after a run that writes to %s',
    async (folder) => {
      const root = built(['fails2'], ['passes5']);
      const modified = () => Math.round(statSync(join(root, 'reports/junit.xml')).mtimeMs / 10);
      const before = [checksums(root), modified()];
      const { rerun } = await rerunIn(root, { 'rerun-command': `${RUNNER} ${folder} {names}` });
      expect(linesOf(rerun.failing[0])).toEqual([2]);
      expect([checksums(root), modified()]).toEqual(before);
    },
  );

  it('are as they were after the time limit, which ends a daemon and keeps the earlier results', async () => {
    const pidFile = join(folderWith(), 'pid');
    vi.stubEnv('HANG_AND_WRITE_PID_TO', pidFile);
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const root = built(['fails1', 'hangs']);
    const before = checksums(root);

    const running = rerunIn(root, { ...COMMAND, 'rerun-timeout': '20000' }, eachAlone);
    await vi.waitFor(() => expect(readFileSync(pidFile, 'utf8')).toMatch(/\d/), { timeout: 50_000 });
    vi.advanceTimersByTime(20_000_000);
    const { rerun, log } = await running;

    expect(log.warnings).toEqual([
      expect.stringContaining('ended after 20000 seconds. Raise rerun-timeout.'),
    ]);
    expect(rerun.failing).toHaveLength(1);
    expect(checksums(root)).toEqual(before);
    await vi.waitFor(() => expect(isRunning(Number(readFileSync(pidFile, 'utf8')))).toBe(false), {
      timeout: 10_000,
    });
  });

  it('are as they were after a signal, which then ends farloc', async () => {
    const root = built(['hangs']);
    const before = checksums(root);
    const { endedBy, testPid } = await interruptRerun(root, COMMAND, 'hangs', 'SIGTERM');
    expect(endedBy).toBe('SIGTERM');
    expect(checksums(root)).toEqual(before);
    await vi.waitFor(() => expect(isRunning(testPid)).toBe(false), { timeout: 10_000 });
  });
});

describe('a re-run that fails', () => {
  it.each([
    ['vanishes', COMMAND, /no test ran\. Check that the command writes JUnit XML/],
    ['flakesUnmeasured', COMMAND, /nothing shows that they ran this checkout's code/],
    ['differs', COMMAND, /failed in another way than in the build/],
    ['fails', { 'rerun-command': 'no-such-runner {names}' }, /no-such-runner is not on the PATH/],
    ['fails', { 'rerun-command': './cart.js {names}' }, /cart\.js is missing or not executable/],
    ['fails', { 'rerun-command': 'node {files}' }, /reports lack what the placeholders/],
    ['fails', { rerun: 'maven' }, /that maven can run\..*set rerun-command/],
  ])('warns once with the cause: %s with %j', async (name, options, warning) => {
    const { rerun, log } = await rerunIn(built([name]), options);
    expect(rerun).toBeUndefined();
    expect(log.warnings).toEqual([expect.stringMatching(warning)]);
  });

  it('quotes the end of the output on one line, masked, and goes on to the next batch', async () => {
    vi.stubEnv('DB_PASSWORD', 'Sup3r-s3cret-value');
    const root = built(['crashes', 'fails2']);
    const { rerun, log } = await rerunIn(root, COMMAND, eachAlone);
    expect(log.warnings).toEqual([
      expect.stringMatching(/^The re-run .* ended: ::error::no database at \*\*\*$/),
    ]);
    expect(rerun.failing.map(linesOf)).toEqual([[2]]);
  });

  it('warns of missing coverage, and keeps that the failure showed again', async () => {
    const { rerun, log } = await rerunIn(built(['unmeasured']), COMMAND);
    expect(rerun).toMatchObject({ failing: [], reproduced: [{ id: 'cart#unmeasured' }] });
    expect(log.warnings).toEqual([expect.stringContaining('the tests ran, but left no coverage')]);
  });
});
