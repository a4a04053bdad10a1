import type { Command } from 'commander';
import { wholeNumber } from '../config/option.js';
import { OptionsError } from '../config/parse.js';
import { namedOptions } from '../config/schema.js';
import type { Log } from '../system/log.js';
import { summaryOf } from '../trial/summary.js';
import { runTrial } from '../trial/trial.js';
import { addFlags, readFlags } from './flags.js';
import type { Terminal } from './terminal-log.js';

/** A trial makes its own changes and failures, and prints a summary. */
const NOT_FOR_TRIAL = ['diff', 'base', 'description', 'build-log', 'format'];

export function addTrial(program: Command, { stdout, env }: Terminal, log: Log, fail: () => void): void {
  const command = program
    .command('trial')
    .description(
      "break this repository's recent commits in a copy, and measure how often farloc finds the cause",
    )
    .usage('[options] -- <command...>')
    .argument('<command...>', 'your test command, such as: mvn verify')
    .option('--cases <n>', 'How many cases to make. Default: 20.')
    .option('--time-limit <seconds>', 'After this long, stop and report the cases so far. Default: 1800.')
    .showHelpAfterError('Put -- before your test command. Add --help to see the options.');
  const names = namedOptions().map(({ name }) => name);
  addFlags(
    command,
    names.filter((name) => !NOT_FOR_TRIAL.includes(name)),
  ).action(
    async (words: string[], { cases = '20', timeLimit = '1800' }: { cases?: string; timeLimit?: string }) => {
      const options = readFlags(command, env, { rerun: 'auto' });
      const plan = {
        words,
        env,
        cases: numberOf('cases', cases, 1000),
        seconds: numberOf('time-limit', timeLimit, 86_400),
      };
      await runTrial(process.cwd(), plan, options, log, (trial) => {
        stdout.write(`${summaryOf(trial, options)}\n`);
        if (trial.cases.length === 0) fail();
      });
    },
  );
}

function numberOf(name: string, text: string, most: number): number {
  const { parser, rule } = wholeNumber(1, most);
  const parsed = parser.safeParse(text);
  if (!parsed.success) throw new OptionsError([`${name} must be ${rule}, but got ${JSON.stringify(text)}.`]);
  return parsed.data;
}
