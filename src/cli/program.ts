import { Command, CommanderError, Option as Flag } from 'commander';
import { OptionsError } from '../config/parse.js';
import { locate } from '../pipeline/locate.js';
import { warm } from '../pipeline/warm.js';
import { terminalText } from '../render/escape.js';
import { render } from '../render/formats.js';
import { inspectionAsText } from '../render/inspection.js';
import { inspectReport } from '../reports/inspect.js';
import { messageOf, UserError } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { packageVersion } from '../system/package-files.js';
import { createMasker } from '../system/secrets.js';
import { counted } from '../system/text.js';
import { addFlags, readFlags } from './flags.js';
import { terminalLog, type Output } from './terminal-log.js';

const EXIT = { ran: 0, couldNotRun: 1, badOptions: 2 };
const WARM_OPTIONS = ['encoder', 'encoder-precision', 'cache-dir', 'time-budget', 'include', 'exclude'];

interface Terminal {
  stdout: Output;
  stderr: Output;
  env: NodeJS.ProcessEnv;
}

/** Runs one command and gives its exit code. */
export async function runCli(args: readonly string[], terminal: Terminal): Promise<number> {
  const log = terminalLog(terminal.stderr);
  let exitCode = EXIT.ran;
  try {
    await createProgram(terminal, log, () => (exitCode = EXIT.couldNotRun)).parseAsync(args, {
      from: 'user',
    });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ran : EXIT.badOptions;
    log.close();
    terminal.stderr.write(`${createMasker([])(explain(error)).split('\n').map(terminalText).join('\n')}\n`);
    return error instanceof OptionsError ? EXIT.badOptions : EXIT.couldNotRun;
  } finally {
    log.close();
  }
}

function explain(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const detail = (error instanceof Error ? error.stack : undefined) ?? messageOf(error);
  return `farloc failed through a fault of its own. Please report it with this text; see also docs/troubleshooting.md.\n${detail}`;
}

function createProgram({ stdout, stderr, env }: Terminal, log: Log, fail: () => void): Command {
  const print = (text: string) => void stdout.write(`${text.trimEnd()}\n`);
  const program = new Command('farloc')
    .description('Ranks the methods most likely to hold the bug behind failing tests.')
    .version(packageVersion())
    .exitOverride()
    .showHelpAfterError('Add --help to see the options.')
    .configureOutput({ writeOut: print, writeErr: (text) => void stderr.write(text) });
  const commandOnWorkspace = (name: string, description: string) =>
    program.command(name).description(description).argument('[workspace]', "the project's folder", '.');

  addFlags(commandOnWorkspace('locate', 'rank suspects; reports are found without flags')).action(
    async (folder: string, _: unknown, command: Command) => {
      const options = readFlags(command, env);
      const diagnosis = await locate(folder, options, { log });
      const colour = (stdout.isTTY ?? false) && !env.NO_COLOR;
      print(render(diagnosis, options.format, { minConfidence: options.minConfidence, colour }));
      if (diagnosis.status === 'no-reports') fail();
    },
  );

  program
    .command('inspect')
    .description('show what farloc reads from one test or coverage report')
    .argument('<file>', 'the report')
    .addOption(new Flag('--format <format>', 'what to print').choices(['text', 'json']).default('text'))
    .action(async (file: string, { format }: { format: string }) => {
      const inspection = await inspectReport(file);
      print(format === 'json' ? JSON.stringify(inspection, null, 2) : inspectionAsText(inspection));
    });

  addFlags(commandOnWorkspace('warm', 'fill the caches ahead of a failure'), WARM_OPTIONS).action(
    async (folder: string, _: unknown, command: Command) => {
      const options = readFlags(command, env);
      const { encoder, methods } = await warm(folder, options, log);
      if (encoder !== null)
        print(`Cached ${terminalText(encoder)} and the vectors of ${counted(methods, 'method')}.`);
      else if (options.encoder === 'none') print('With encoder "none" there is nothing to cache.');
      else fail();
    },
  );
  return program;
}
