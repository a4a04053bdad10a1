import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parseOptions } from '../../src/config/parse.js';
import { testId } from '../../src/model/failure.js';
import { locate } from '../../src/pipeline/locate.js';
import { runTestCommand } from '../../src/pipeline/run-tests.js';
import { LOG_LIMITS } from '../../src/runners/process/foreground.js';
import { folderWith } from '../support/folders.js';
import {
  everythingRan,
  passingWaiver,
  refusedIsbn,
  sources,
  testReport,
  wrongFine,
} from '../support/lending.js';
import { recordingLog } from '../support/log.js';
import { isRunning } from '../support/processes.js';

const REPORT = 'target/surefire-reports/TEST-all.xml';
const WRITE_REPORT = `mkdir -p target/surefire-reports; cat next.txt > ${REPORT}`;

async function run(script, { files = {}, next = [], tools = [], words = ['sh', '-c', script] } = {}) {
  const cwd = folderWith({ ...sources, ...files, 'next.txt': testReport(...next)[REPORT] });
  for (const path of Object.keys(files)) utimesSync(join(cwd, path), 1000, 1000);
  const log = recordingLog();
  const sink = () => new Writable({ write: (_chunk, _encoding, done) => done() });
  const command = { words, cwd, env: process.env, stdout: sink(), stderr: sink() };
  const afterwards = async (ending, build) => ({
    ...ending,
    build,
    log,
    output: readFileSync(build.logFile, 'utf8'),
    result: await locate(cwd, parseOptions({ encoder: 'none' }), { log, build }),
  });
  return runTestCommand(command, log, afterwards, tools);
}

const watching = (name, watch) => ({ name, watch });
const telling = (results) => () => ({ env: {}, finish: async () => ({ results, invocations: [] }) });

describe("the user's test command", () => {
  it('is diagnosed from the report that it wrote, without old coverage', async () => {
    const files = { ...testReport(refusedIsbn), ...everythingRan };
    const { code, result, build } = await run(`${WRITE_REPORT}; exit 5`, { files, next: [wrongFine] });
    expect(code).toBe(5);
    expect(result).toMatchObject({ failures: [{ name: wrongFine.name }], stages: { coverage: 'none' } });
    expect(existsSync(build.logFile)).toBe(false);
  });

  it.each([
    ['red', wrongFine, 'true'],
    ['green', passingWaiver, 'false'],
  ])('is never judged by a %s report of an earlier build', async (_, test, script) => {
    const { result } = await run(script, { files: testReport(test) });
    expect(result).toMatchObject({ testCount: 0, failures: [], outcome: 'no-results' });
  });

  it('has not passed when it failed after green tests', async () => {
    const { result } = await run(`${WRITE_REPORT}; exit 1`, { next: [passingWaiver] });
    expect(result).toMatchObject({ commandFailed: true, testCount: 1 });
    expect(result.outcome).not.toBe('passed');
  });

  it('counts once a test that a tool told of and a report holds', async () => {
    const failure = { ...wrongFine, id: testId(wrongFine), kind: 'test', trace: '', report: '', legs: [] };
    const told = {
      reports: ['told'],
      testCount: 2,
      failures: [failure],
      flaky: [],
      passed: new Set(['a#b']),
    };
    const tools = [watching('one', telling(told))];
    const { result } = await run(WRITE_REPORT, { tools, next: [wrongFine, passingWaiver] });
    expect(result).toMatchObject({ testCount: 3, failures: [{ name: wrongFine.name }] });
  });

  it('leaves out a report that only repeats a tool under other names', async () => {
    const test = { className: 'fines.test.js', name: 'fines > a week > is 350' };
    const failure = {
      ...wrongFine,
      ...test,
      id: testId(test),
      kind: 'test',
      trace: '',
      report: '',
      legs: [],
    };
    const told = { reports: ['told'], testCount: 1, failures: [failure], flaky: [], passed: new Set() };
    const next = [{ ...wrongFine, className: 'fines a week is 350', name: 'fines a week is 350' }];
    const { result } = await run(WRITE_REPORT, { tools: [watching('one', telling(told))], next });
    expect(result).toMatchObject({ testCount: 1, failures: [test] });
  });

  it('gets what every tool adds, although one of them breaks', async () => {
    const adding = (word) => (context) => ({
      ...telling()(),
      env: { ADDED: `${context.env.ADDED ?? ''}${word}` },
    });
    const tools = [
      watching('a', adding('a')),
      watching('broken', () => JSON.parse('')),
      watching('b', adding('b')),
    ];
    const { output, log } = await run('echo $ADDED', { tools });
    expect(output).toBe('ab\n');
    expect(log.warnings).toEqual([expect.stringContaining('cannot watch broken')]);
  });

  it('may write to /dev/stderr, which does not break a line of standard output', async () => {
    const { output } = await run('printf one; sleep 0.1; echo two > /dev/stderr; sleep 0.1; echo " line"');
    expect(output.split('\n').sort()).toEqual(['', 'one line', 'two']);
  });

  it('keeps the start and the end of a huge log', async () => {
    const flood = `yes ${'x'.repeat(999)} | head -n 90000`;
    const command = {
      words: ['sh', '-c', `echo first; ${flood}; echo last`],
      cwd: folderWith(),
      env: process.env,
    };
    const sink = new Writable({ write: (_chunk, _encoding, done) => setImmediate(done) });
    const read = async (_, { logFile }) => readFileSync(logFile, 'latin1');
    const output = await runTestCommand({ ...command, stdout: sink, stderr: sink }, recordingLog(), read, []);
    expect([output.slice(0, 6), output.slice(-5)]).toEqual(['first\n', 'last\n']);
    expect(output.length).toBeLessThan(LOG_LIMITS.headBytes + LOG_LIMITS.tailBytes + 2 ** 20);
  });

  it('may leave a server running, which holds its pipes open', async () => {
    const pid = Number((await run('sleep 600 & echo $!')).output);
    onTestFinished(() => void process.kill(pid));
    expect(isRunning(pid)).toBe(true);
  });

  it('ends with 127 when there is no such program', async () => {
    const { code, log } = await run('', { words: ['no-such-tool'] });
    expect([code, log.warnings[0]]).toEqual([
      127,
      expect.stringContaining('no-such-tool is not on the PATH'),
    ]);
  });
});
