import { lstatSync, readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { messageOf, UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';
import { decodeText } from '../system/text-decoding.js';
import { resultSchema, type Result } from './result.js';

const MAX_FILE_BYTES = 32 * 1024 * 1024;
const MAX_SUSPECTS = 1000;

/** The file itself, or the JSON files in a folder of downloaded artifacts. Links are not followed. */
export function findResultFiles(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return globSync('**/*.json', { cwd: path, absolute: true, followSymbolicLinks: false, deep: 3 }).sort();
}

/** Reads a result that a fork's code may have written. Throws a UserError that says what is wrong with it. */
export function readResult(file: string, headCommit: string): Result {
  const stats = lstatSync(file);
  if (!stats.isFile()) throw new UserError('it is not a regular file');
  if (stats.size > MAX_FILE_BYTES) throw new UserError('it is over the 32 MB limit');
  const parsed = resultSchema.safeParse(readJson(file));
  if (!parsed.success) {
    const field = truncate(parsed.error.issues[0]?.path.join('.') ?? '', 80) || 'the top level';
    throw new UserError(`it is not a result of this version of the Action (see ${field})`);
  }
  const result = parsed.data;
  if (result.run.headCommit !== headCommit) {
    throw new UserError(`it is about commit ${result.run.headCommit}, but the run was for ${headCommit}`);
  }
  if (result.suspects.length > MAX_SUSPECTS) throw new UserError(`it has over ${MAX_SUSPECTS} suspects`);
  if (!result.suspects.every(({ path }) => staysInRepository(result.run.prefix + path))) {
    throw new UserError('it names a path outside the repository');
  }
  // The first release kept this only under `run`.
  return { ...result, commandFailed: result.commandFailed || result.run.jobFailed };
}

function readJson(file: string): unknown {
  try {
    return JSON.parse(decodeText(readFileSync(file)));
  } catch (error) {
    // The parser's own message quotes the file.
    throw new UserError(error instanceof SyntaxError ? 'it is not JSON' : messageOf(error));
  }
}

function staysInRepository(path: string): boolean {
  return path.split(/[/\\]/).every((segment) => !['', '.', '..'].includes(segment));
}
