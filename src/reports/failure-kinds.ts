import type { Failure } from '../model/failure.js';

const SCRIPT = /\.[cm]?[jt]sx?$/;

/** Tools report a file that did not load, or a run that died, as if it were a test. */
export function kindOf(failure: Pick<Failure, 'name' | 'className' | 'message' | 'trace'>): Failure['kind'] {
  const { name, className, message, trace } = failure;
  const didNotLoad =
    message === 'collection failure' ||
    /^unittest\.loader\.(_FailedTest|ModuleImportFailure)/.test(className) ||
    /^(● )?Test suite failed to run/.test(trace) ||
    // Vitest and node:test name it after its file.
    (SCRIPT.test(name) && (className === name || trace.includes('exitCode: '))) ||
    (/^Test(Main|.*Failure)$|^\[\w+ failed\]$|^$/.test(name) &&
      /\[(build|setup) failed\]/.test(message + trace));
  if (didNotLoad) return 'build';
  const died =
    (name === 'TestMain' && /^(panic|fatal error|signal): /m.test(trace)) ||
    /^panic: test timed out after /m.test(trace) ||
    (className === 'pytest' && name === 'internal') ||
    /^(failed on setup with ")?worker '\w+' crashed while running/.test(message) ||
    /^(Forked Java VM exited abnormally|Timeout occurred\. Please note)/.test(message);
  return died ? 'crash' : 'test';
}

interface Echo {
  /** Both give the subject, by which an echo finds its original. */
  echo: RegExp;
  original: RegExp;
}

const ECHOES: readonly Echo[] = [
  {
    echo: /ApplicationContext failure threshold \(\d+\) exceeded(?:[^\n]{0,600}? classes = (\[[^\]]{0,600}))?/,
    original: /Failed to load ApplicationContext(?:[^\n]{0,600}? classes = (\[[^\]]{0,600}))?/,
  },
  {
    echo: /^java\.lang\.NoClassDefFoundError: Could not initialize class (\S+)/,
    original: /\bat (?:[^\s/]{0,100}\/){0,2}([\w.$]{1,300})\.<clinit>/,
  },
];

/** What failed once is not tried again, and the later tests say only that. They get the first one's cause. */
export function withEchoesExplained(failures: readonly Failure[]): Failure[] {
  return ECHOES.reduce(explained, [...failures]);
}

function explained(failures: Failure[], { echo, original }: Echo): Failure[] {
  if (!failures.some(({ trace }) => echo.test(trace))) return failures;
  const causes = new Map<string | undefined, string>();
  for (const { trace } of failures) {
    const match = echo.test(trace) ? null : original.exec(trace);
    const start = trace.lastIndexOf('\nCaused by: ');
    if (match && start >= 0 && !causes.has(match[1])) causes.set(match[1], trace.slice(start));
  }
  return failures.map((failure) => {
    const match = echo.exec(failure.trace);
    const cause = match && causes.get(match[1]);
    return cause ? { ...failure, trace: failure.trace + cause } : failure;
  });
}
