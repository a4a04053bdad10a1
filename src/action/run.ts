import { OptionsError } from '../config/parse.js';
import { connect, type Patience } from '../github/client.js';
import { readRepository, readTrigger } from '../github/event.js';
import { prose } from '../render/escape.js';
import { messageOf, UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';
import { readInputs, type Inputs } from './job.js';
import { locateAndPublish, type Pipeline } from './locate-mode.js';
import { setOutputs } from './outputs.js';
import { publishSaved } from './publish-mode.js';
import type { Runner } from './runner.js';

export interface Services extends Pipeline {
  patience: Patience;
}

/** The whole Action. It fails the job only for bad inputs, or when `fail-on-error` says so. */
export async function runAction(runner: Runner, services: Services): Promise<void> {
  let inputs: Inputs;
  try {
    inputs = readInputs(runner);
  } catch (error) {
    if (!(error instanceof OptionsError)) throw error;
    runner.fail(error.message);
    return;
  }
  const problems = await runMode(inputs, runner, services).catch((error: unknown) => {
    runner.log.warn(errorDetail(error));
    setOutputs(runner, { status: 'error' });
    const cause = truncate(runner.mask(messageOf(error)), 2000);
    if (inputs.options.comment !== 'off')
      runner.appendSummary(`### farloc could not finish\n\n${prose(cause)}`);
    return [cause];
  });
  if (inputs.options.failOnError && problems.length > 0) runner.fail(problems.join('\n'));
}

async function runMode(inputs: Inputs, runner: Runner, services: Services): Promise<string[]> {
  const { options } = inputs;
  const github = connect(readRepository(runner.env), options.githubToken, runner.log, services.patience);
  const job = { ...inputs, runner, github, trigger: readTrigger(runner.env) };
  return options.mode === 'publish' ? publishSaved(job) : locateAndPublish(job, services);
}

/** A user's mistake gets one plain message. Anything else gets its stack. */
export function errorDetail(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const stack = error instanceof Error ? error.stack : undefined;
  return `farloc broke. This is a bug in farloc, not in your change: please report it.\n${stack ?? messageOf(error)}`;
}
