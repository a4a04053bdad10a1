import { delimiter, dirname } from 'node:path';
import type { TestRun } from '../model/test-run.js';
import type { Fault } from '../reports/formats/junit.js';
import { plainText, shortenTrace } from '../reports/reading/failure-text.js';
import { truncate } from '../system/text.js';
import type { Invocation, RunContext, TestRef, WatchContext } from './tool.js';

const MAX_MESSAGE_LENGTH = 2000;
/** A shell sets these for itself. */
const SHELL_VARIABLES = new Set(['_', 'PWD', 'OLDPWD', 'SHLVL']);

/**
 * What a launcher such as make or tox did to the variables on their way to a test tool, with undefined for one that it
 * dropped. What farloc added to watch the tools is left out.
 */
export function changedVariables(
  seen: Readonly<Record<string, string>>,
  { env, scratch }: WatchContext,
): NodeJS.ProcessEnv {
  const isWatching = (value: string) => value.includes(dirname(scratch));
  const own = (name: string, value: string | undefined) => {
    if (value === undefined || !isWatching(value)) return value;
    const entries = value.split(delimiter).filter((entry) => !isWatching(entry));
    return name.toUpperCase().endsWith('PATH') ? entries.join(delimiter) || undefined : undefined;
  };
  const isExtended = (name: string) => !name.toUpperCase().endsWith('PATH') && isWatching(seen[name] ?? '');
  const names = new Set([...Object.keys(env), ...Object.keys(seen)]);
  return Object.fromEntries(
    [...names]
      .filter((name) => !SHELL_VARIABLES.has(name) && !isExtended(name))
      .filter((name) => own(name, seen[name]) !== own(name, env[name]))
      .map((name) => [name, own(name, seen[name])]),
  );
}

/** The launch that reported this test, if `farloc run` saw it. */
export function launchOfTest(test: TestRef, { invocations }: RunContext): Invocation | undefined {
  return invocations.find(({ report }) => report === test.report);
}

/** The variables with the checkout's paths leading into the sandbox. */
export function movedInward(env: NodeJS.ProcessEnv | undefined, { sandbox }: RunContext): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env ?? {}).map(([name, value]) => [name, value && sandbox.inward(value)]),
  );
}

/** A failure as a tool told it, cleaned and cut like one from a report. */
export function faultOf(message: string, trace: string): Fault {
  return {
    message: truncate(plainText(message), MAX_MESSAGE_LENGTH),
    type: undefined,
    trace: shortenTrace(plainText(trace).trim()),
  };
}

/** The items that share a key, in the order of their first. */
export function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** The runs of several commands as one. It is broken only if they all are, so that none cancels the others. */
export function joinedRuns(runs: readonly TestRun[]): TestRun {
  const complete = runs.filter((run) => run.status === 'complete');
  const output = runs.map((run) => run.output).join('\n');
  const [first] = runs;
  if (first && complete.length === 0) return { ...first, output };
  const doubt = complete.find((run) => run.ranSandbox === false)?.doubt;
  return {
    status: 'complete',
    tests: complete.flatMap((run) => run.tests),
    coverage: complete.flatMap((run) => run.coverage),
    output,
    ...(doubt
      ? { ranSandbox: false, doubt }
      : complete.every((run) => run.ranSandbox) && { ranSandbox: true }),
  };
}
