import { OptionsError } from '../config/parse.js';
import { connect, type Patience } from '../github/client.js';
import { readRepository, readTrigger } from '../github/event.js';
import { prose } from '../render/escape.js';
import { messageOf, UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';
import { readInputs, type Inputs, type Job } from './job.js';
import { locateAndPublish, type Pipeline } from './locate-mode.js';
import { setOutputs } from './outputs.js';
import { publishSaved } from './publish-mode.js';
import { runScript } from './run-input.js';
import type { Runner } from './runner.js';

export interface Services extends Pipeline {
  patience: Patience;
}

/** The whole Action. It fails the job only for bad inputs, as the `run` command did, or when `fail-on-error` says so. */
export async function runAction(runner: Runner, services: Services): Promise<void> {
  let inputs: Inputs;
  try {
    inputs = readInputs(runner);
  } catch (error) {
    if (!(error instanceof OptionsError)) throw error;
    runner.fail(error.message);
    return;
  }
  const { run: script, jobStatus } = inputs.options;
  // A cancelled job has not finished its tests either.
  const failed = jobStatus === 'failure' || jobStatus === 'cancelled';
  if (script === undefined) await report(inputs, failed ? { failed } : undefined, runner, services);
  else await runScript(script, inputs, runner, (build) => report(inputs, build, runner, services));
}

async function report(
  inputs: Inputs,
  build: Job['build'],
  runner: Runner,
  services: Services,
): Promise<void> {
  const problems = await runMode(inputs, build, runner, services).catch((error: unknown) => {
    runner.log.warn(errorDetail(error));
    setOutputs(runner, { status: 'error' });
    const cause = truncate(runner.mask(messageOf(error)), 2000);
    if (inputs.options.comment !== 'off')
      runner.appendSummary(`### farloc could not finish\n\n${prose(cause)}`);
    return [cause];
  });
  if (inputs.options.failOnError && problems.length > 0) runner.fail(problems.join('\n'));
}

async function runMode(
  inputs: Inputs,
  build: Job['build'],
  runner: Runner,
  services: Services,
): Promise<string[]> {
  const { options } = inputs;
  const github = connect(readRepository(runner.context), options.githubToken, runner.log, services.patience);
  const job = { ...inputs, runner, github, build, trigger: readTrigger(runner.context) };
  return options.mode === 'publish' ? publishSaved(job) : locateAndPublish(job, services);
}

/** A user's mistake gets one plain message. Anything else gets its stack. */
export function errorDetail(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const stack = error instanceof Error ? error.stack : undefined;
  return `farloc broke. This is a bug in farloc, not in your change: please report it.\n${stack ?? messageOf(error)}`;
}
