import { Command, CommanderError, Option as Flag } from 'commander';
import { OptionsError } from '../config/parse.js';
import type { Options } from '../config/schema.js';
import type { Diagnosis } from '../model/diagnosis.js';
import { locate } from '../pipeline/locate.js';
import { warm } from '../pipeline/warm.js';
import { jsonText, terminalText } from '../render/escape.js';
import { render } from '../render/formats.js';
import { inspectionAsText, maskedInspection } from '../render/inspection.js';
import { inspectReport } from '../reports/inspect.js';
import { messageOf, UserError } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { packageVersion } from '../system/package-files.js';
import { createMasker } from '../system/secrets.js';
import { counted } from '../system/text.js';
import { addFlags, readFlags } from './flags.js';
import { runAndDiagnose } from './run.js';
import { terminalLog, type Terminal } from './terminal-log.js';
import { addTrial } from './trial.js';

const EXIT = { ran: 0, couldNotRun: 1, badOptions: 2 };
const WARM_OPTIONS = ['encoder', 'encoder-precision', 'cache-dir', 'time-budget', 'include', 'exclude'];

/** How the process is to end. With a signal, the code is for where that cannot be sent. */
export interface Exit {
  code: number;
  signal?: NodeJS.Signals | null;
}

/** Runs one command. */
export async function runCli(args: readonly string[], terminal: Terminal): Promise<Exit> {
  const log = terminalLog(terminal.stderr);
  let exit: Exit = { code: EXIT.ran };
  const showError = (error: unknown) => {
    log.close();
    terminal.stderr.write(`${createMasker([])(explain(error)).split('\n').map(terminalText).join('\n')}\n`);
  };
  try {
    const program = createProgram(terminal, { log, showError, exitAs: (wanted) => (exit = wanted) });
    await program.parseAsync(args, { from: 'user' });
    return exit;
  } catch (error) {
    if (error instanceof CommanderError) return { code: error.exitCode === 0 ? EXIT.ran : EXIT.badOptions };
    showError(error);
    return { code: error instanceof OptionsError ? EXIT.badOptions : EXIT.couldNotRun };
  } finally {
    log.close();
  }
}

function explain(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const detail = (error instanceof Error ? error.stack : undefined) ?? messageOf(error);
  return `farloc failed through a fault of its own. Please report it with this text; see also docs/troubleshooting.md.\n${detail}`;
}

interface Session {
  log: Log;
  showError: (error: unknown) => void;
  exitAs: (exit: Exit) => void;
}

function createProgram(terminal: Terminal, { log, showError, exitAs }: Session): Command {
  const { stdout, stderr, env } = terminal;
  const fail = () => exitAs({ code: EXIT.couldNotRun });
  const print = (text: string) => void stdout.write(`${text.trimEnd()}\n`);
  const show = (diagnosis: Diagnosis, { format, minConfidence, base }: Options, ranCommand = false) => {
    const colour = (stdout.isTTY ?? false) && !env.NO_COLOR;
    print(render(diagnosis, format, { minConfidence, colour, baseName: base, ranCommand }));
  };
  const program = new Command('farloc')
    .description('Tells why your tests fail.')
    .version(packageVersion())
    .exitOverride()
    .showHelpAfterError('Add --help to see the options.')
    .configureOutput({ writeOut: print, writeErr: (text) => void stderr.write(text) });
  const commandOnWorkspace = (name: string, description: string) =>
    program.command(name).description(description).argument('[workspace]', "the project's folder", '.');

  addFlags(program.command('run'))
    .description('run the tests, diagnose them if they fail, and exit as they did; the re-run is on')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'your test command, such as: mvn verify')
    .showHelpAfterError('Put -- before your test command. Add --help to see the options.')
    .action(async (words: string[], _: unknown, command: Command) => {
      const options = readFlags(command, env, { rerun: 'auto' });
      const reporter = { log, showError, show: (diagnosis: Diagnosis) => show(diagnosis, options, true) };
      exitAs(await runAndDiagnose(words, options, terminal, reporter));
    });

  addFlags(commandOnWorkspace('locate', 'rank suspects; reports are found without flags')).action(
    async (folder: string, _: unknown, command: Command) => {
      const options = readFlags(command, env);
      const diagnosis = await locate(folder, options, { log });
      show(diagnosis, options);
      if (diagnosis.status === 'no-reports') fail();
    },
  );

  program
    .command('inspect')
    .description('show what farloc reads from one test or coverage report')
    .argument('<file>', 'the report')
    .addOption(new Flag('--format <format>', 'what to print').choices(['text', 'json']).default('text'))
    .action(async (file: string, { format }: { format: string }) => {
      const inspection = maskedInspection(await inspectReport(file), createMasker([]));
      print(format === 'json' ? jsonText(inspection) : inspectionAsText(inspection));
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
  addTrial(program, terminal, log, fail);
  return program;
}
