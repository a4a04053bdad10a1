import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Proof } from '../model/diagnosis.js';
import { jsonText, terminalText } from '../render/escape.js';
import { renderSarif } from '../render/sarif.js';
import { messageOf, UserError } from '../system/errors.js';
import type { Job } from './job.js';
import type { Result } from './result.js';
import type { Runner } from './runner.js';

/** Each output, with its description for action.yml. */
export const OUTPUTS = {
  status: '`located`, `no-failures`, `no-reports`, `no-candidates`, or `error` when farloc has no result.',
  outcome:
    'What the headline says: `proved`, `likely`, `unsure`, `already-failing`, `build-failed`, `environment`, `flaky`, `passed` or `no-results`. Empty when `status` is `error`.',
  'top-suspect': 'The name of the first suspect, such as `Cart.total`. Empty when there is none.',
  'top-suspect-location': 'Its `path:line`, relative to the repository, in the tested commit.',
  'top-suspect-confidence': 'Its confidence, from 0 to 1.',
  'result-file': 'The path of the JSON result.',
  'review-url': 'The address of the review, when one was posted or updated.',
};

export function setOutputs(runner: Runner, values: Partial<Record<keyof typeof OUTPUTS, string>>): void {
  for (const name of Object.keys(OUTPUTS) as (keyof typeof OUTPUTS)[]) {
    if (name in values) runner.setOutput(name, terminalText(values[name] ?? ''));
  }
}

export function setResultOutputs(runner: Runner, { status, outcome, suspects: [top], run }: Result): void {
  setOutputs(runner, {
    status,
    outcome,
    'top-suspect': top?.name,
    'top-suspect-location': top && `${run.prefix}${top.path}:${top.line}`,
    'top-suspect-confidence': top?.confidence.toFixed(3),
  });
}

export function saveResult({ options, runner, workspaceRoot }: Job, result: Result): void {
  const fallback = join(runner.env.RUNNER_TEMP ?? tmpdir(), 'farloc', `${result.run.key}.json`);
  const path = resolve(workspaceRoot, options.resultFile ?? fallback);
  write('result-file', path, jsonText(result));
  setOutputs(runner, { 'result-file': path });
}

export function saveSarif(
  { options, workspaceRoot }: Job,
  result: Result,
  isExact: (proof: Proof) => boolean,
): void {
  if (options.sarifFile === undefined) return;
  const sarif = renderSarif(result, {
    minConfidence: options.minConfidence,
    prefix: result.run.prefix,
    isExact,
  });
  write('sarif-file', resolve(workspaceRoot, options.sarifFile), sarif);
}

function write(input: string, path: string, content: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (error) {
    throw new UserError(
      `Cannot write ${path} (${messageOf(error)}). Set ${input} to a file that the job may write.`,
    );
  }
}
