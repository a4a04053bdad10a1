import type { Command } from 'commander';
import { terminalLog } from '../src/cli/terminal-log.js';
import { UserError } from '../src/system/errors.js';

export const log = terminalLog(process.stderr);

export async function runCommand(command: Command): Promise<void> {
  try {
    await command.parseAsync();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  } finally {
    log.close();
  }
}
