import { appendFileSync } from 'node:fs';
import * as core from '@actions/core';
import { context } from '@actions/github';
import type { Environment, WorkflowContext } from '../github/event.js';
import { terminalText } from '../render/escape.js';
import type { Log } from '../system/log.js';
import { createMasker } from '../system/secrets.js';

export interface Annotation {
  title: string;
  message: string;
  /** In the repository. */
  file: string;
  startLine?: number;
}

/** Everything that the Action takes from the runner or hands to it. Text is masked and escaped on its way out. */
export interface Runner {
  env: Environment;
  context: WorkflowContext;
  /** For the user's command alone, whose output goes out as it is. */
  output: Record<'stdout' | 'stderr', NodeJS.WritableStream>;
  input(name: string): string;
  log: Log;
  mask: (text: string) => string;
  annotate(annotation: Annotation): void;
  appendSummary(markdown: string): void;
  setOutput(name: string, value: string): void;
  fail(message: string): void;
  setExitCode(code: number): void;
}

export function githubRunner(): Runner {
  const mask = createMasker([core.getInput('github-token'), core.getInput('llm-api-key')]);
  const safe = (text: string): string => mask(text).split('\n').map(terminalText).join('\n');
  return {
    env: process.env,
    context,
    output: { stdout: process.stdout, stderr: process.stderr },
    input: (name) => core.getInput(name),
    log: {
      info: (message) => core.info(safe(message)),
      warn: (message) => core.warning(safe(message), { title: 'farloc' }),
      progress: progressInQuarters((line) => core.info(safe(line))),
    },
    mask,
    // A step shows ten annotations of each level. As notices, suspects cannot be crowded out by warnings.
    annotate: ({ message, title, ...place }) => core.notice(safe(message), { ...place, title: safe(title) }),
    appendSummary: (markdown) => {
      // Older Enterprise Servers have no job summary.
      const path = process.env.GITHUB_STEP_SUMMARY;
      if (path) appendFileSync(path, `${markdown}\n`);
    },
    setOutput: (name, value) => core.setOutput(name, value),
    fail: (message) => core.setFailed(safe(message)),
    setExitCode: (code) => (process.exitCode = code),
  };
}

// A log cannot redraw a bar.
function progressInQuarters(print: (line: string) => void): Log['progress'] {
  const reached = new Map<string, number>();
  return (label, done, total) => {
    const quarter = total > 0 ? Math.floor((4 * done) / total) : 0;
    if (reached.get(label) !== quarter) print(`${label}: ${quarter * 25}%`);
    reached.set(label, quarter);
  };
}
