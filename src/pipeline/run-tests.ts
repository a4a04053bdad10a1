import { mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { testId, type TestId, type TestResults } from '../model/failure.js';
import { findReports } from '../reports/discovery.js';
import { readTestResults } from '../reports/test-results.js';
import { testTools } from '../runners/index.js';
import { runInForeground, type Ending, type Stage } from '../runners/process/foreground.js';
import { cleaningUpOnInterrupt } from '../runners/process/interrupts.js';
import type { Invocation, TestTool, Watch, WatchContext } from '../runners/tool.js';
import { messageOf, UserError } from '../system/errors.js';
import { silentLog, type Log } from '../system/log.js';
import type { Mask } from '../system/secrets.js';
import { openWorkspace, type Workspace } from '../system/workspace.js';

/** What a shell exits with for a program that it cannot start. */
const NOT_STARTED = 127;
const MAX_TITLE_WORDS = 30;

/** What is known of the build, beyond the files that it left. Only `farloc run` knows more than that it failed. */
export interface Build {
  failed: boolean;
  /** Its output. Absolute, and not yet masked. */
  logFile?: string;
  /** By the file system's clock. A file that was written before it is not this build's. */
  startedAt?: number;
  /** What its test tools told farloc, and how they were started. */
  watched?: TestResults[];
  invocations?: Invocation[];
}

export interface TestCommand extends Omit<Stage, 'logFile'> {
  words: readonly string[];
  /** The words that the user wrote, when `words` only starts a shell on them. */
  written?: readonly string[];
}

/**
 * Runs the user's test command with every tool watching, and then `afterwards`, for as long as the build's files
 * last. No trouble of farloc's keeps the command from running.
 */
export async function runTestCommand<Value>(
  command: TestCommand,
  log: Log,
  afterwards: (ending: Ending, build: Build) => Promise<Value>,
  tools: readonly TestTool[] = testTools,
): Promise<Value> {
  const workspace = openWorkspace(command.cwd);
  const temporary = realpathSync.native(mkdtempSync(join(tmpdir(), 'farloc-run-')));
  const removeTemporary = () => {
    try {
      rmSync(temporary, { recursive: true, force: true, maxRetries: 3 });
    } catch (error) {
      log.info(`A temporary folder is left behind: ${messageOf(error)}`);
    }
  };
  try {
    const context = { workspace, command: command.written ?? command.words, env: { ...command.env } };
    const watches = tools.flatMap((tool) => startWatch(tool, context, temporary, log));
    const logFile = join(temporary, 'build.log');
    writeFileSync(logFile, '');
    const startedAt = statSync(logFile).mtimeMs;
    const ending = await runInForeground(command.words, { ...command, env: context.env, logFile }).catch(
      (error: unknown) => notStarted(error, log),
    );
    // The log is not masked.
    return await cleaningUpOnInterrupt(removeTemporary, async () => {
      const seen = ending.interrupted
        ? []
        : await Promise.all(watches.map((one) => finish(one, logFile, log)));
      return afterwards(ending, {
        failed: ending.code !== 0,
        logFile,
        startedAt,
        watched: seen.flatMap(({ results }) => results ?? []),
        invocations: seen.flatMap(({ invocations }) => invocations),
      });
    });
  } finally {
    removeTemporary();
  }
}

interface NamedWatch {
  name: string;
  watch: Watch;
}

function startWatch(
  tool: TestTool,
  context: Omit<WatchContext, 'scratch'>,
  temporary: string,
  log: Log,
): NamedWatch[] {
  try {
    const scratch = join(temporary, tool.name);
    mkdirSync(scratch);
    const watch = tool.watch?.({ ...context, env: { ...context.env }, scratch });
    Object.assign(context.env, watch?.env);
    return watch ? [{ name: tool.name, watch }] : [];
  } catch (error) {
    log.warn(`farloc cannot watch ${tool.name}: ${messageOf(error)}. Have it write JUnit XML.`);
    return [];
  }
}

async function finish({ name, watch }: NamedWatch, logFile: string, log: Log): ReturnType<Watch['finish']> {
  try {
    return await watch.finish(logFile);
  } catch (error) {
    log.warn(`The results of ${name} cannot be read: ${messageOf(error)}. Have it write JUnit XML.`);
    return { results: undefined, invocations: [] };
  }
}

function notStarted(error: unknown, log: Log): Ending {
  const cause = error instanceof UserError ? error.message : `${messageOf(error)}. Check its first line.`;
  log.warn(`The command did not start: ${cause}`);
  return { code: NOT_STARTED, signal: null, interrupted: false };
}

/** The workspace as this build left it: what an earlier one wrote is stale. */
export function workspaceAfter(build: Build | undefined, folder: string): Workspace {
  const workspace = openWorkspace(folder);
  const startedAt = build?.startedAt;
  if (startedAt === undefined) return workspace;
  const isStale = (file: string) => {
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
    // Some file systems keep whole seconds.
    return written < (written % 1000 === 0 ? startedAt - (startedAt % 1000) : startedAt);
  };
  return { ...workspace, isStale };
}

/** What the tools told farloc, and the reports that the command wrote. A test that both hold counts once. */
export async function resultsOfRun(
  watched: readonly TestResults[],
  workspace: Workspace,
  globs: readonly string[] | undefined,
  log: Log,
  mask?: Mask,
): Promise<TestResults> {
  const reports = await findReports('tests', workspace, globs, log);
  const isTold = toldBy(watched);
  const files: string[] = [];
  for (const { file } of reports.filter((report) => report.file !== '')) {
    if (watched.length === 0 || !isTold(await readTestResults([file], workspace, silentLog)))
      files.push(file);
  }
  return [...watched, await readTestResults(files, workspace, log, mask)].reduce(merged);
}

/** Whether a report only repeats what a tool told. Each reporter joins a test's titles in its own way, or has the last alone. */
function toldBy(watched: readonly TestResults[]): (report: TestResults) => boolean {
  const wordsOf = (id: TestId) =>
    id
      .slice(id.indexOf('#') + 1)
      .split(/[\s>›»]+/)
      .filter(Boolean)
      .slice(-MAX_TITLE_WORDS);
  const endingsOf = (ids: readonly TestId[]) =>
    new Set(ids.map(wordsOf).flatMap((words) => words.map((_, start) => words.slice(start).join(' '))));
  const failedIn = ({ failures }: TestResults) => failures.map(testId);
  let endings: Record<'failed' | 'passed', Set<string>> | undefined;
  return (report) => {
    const { failed, passed } = (endings ??= {
      failed: endingsOf(watched.flatMap(failedIn)),
      passed: endingsOf(watched.flatMap((results) => [...results.passed])),
    });
    const isAmong = (known: Set<string>) => (id: TestId) => known.has(wordsOf(id).join(' '));
    return (
      report.testCount > 0 &&
      failedIn(report).every(isAmong(failed)) &&
      [...report.passed].every(isAmong(passed))
    );
  };
}

/** Says what to do about a command that told farloc nothing. */
export function adviseOnNoResults({ failed }: Build, log: Log): void {
  log[failed ? 'warn' : 'info'](
    'The command gave no test results. If it ran tests in a container, or with a tool that farloc does not know, have it write JUnit XML into the workspace.',
  );
}

function merged(first: TestResults, second: TestResults): TestResults {
  const known = new Set([...first.passed, ...first.failures.map(testId)]);
  const [failed, flaky] = [new Set(first.failures.map(testId)), new Set(first.flaky.map(testId))];
  const failures = [...first.failures, ...second.failures.filter((test) => !failed.has(testId(test)))];
  const inBoth = [...second.passed, ...second.failures.map(testId)].filter((id) => known.has(id));
  const passed = new Set([...first.passed, ...second.passed]);
  for (const failure of failures) passed.delete(testId(failure));
  return {
    reports: [...first.reports, ...second.reports],
    testCount: first.testCount + second.testCount - inBoth.length,
    failures,
    flaky: [...first.flaky, ...second.flaky.filter((test) => !flaky.has(testId(test)))].filter((test) =>
      passed.has(testId(test)),
    ),
    passed,
  };
}
