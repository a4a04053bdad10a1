import { statSync } from 'node:fs';
import { messageOf } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import type { Mask } from '../../system/secrets.js';
import { LIMITS } from '../limits.js';
import { textChunks } from '../reading/text-chunks.js';
import { logLines } from './lines.js';
import { readBuildLog, type BuildLog } from './read.js';

/** Reads a log file. Undefined, with a warning, if that cannot be done. */
export function readLogFile(file: string, name: string, mask: Mask, log: Log): BuildLog | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new Error(stats ? 'it is not a regular file' : 'it does not exist');
    if (stats.size > LIMITS.logBytes) {
      log.warn(
        `${name} is over the limit of ${LIMITS.logBytes / 1024 ** 2} MiB for a log, so its middle was not read. Have the build print less.`,
      );
    }
    return readBuildLog(logLines(endsOf(file, stats.size)), name, mask);
  } catch (error) {
    log.warn(
      `Cannot read the build's log ${name}: ${messageOf(error)}. Save the output with \`COMMAND 2>&1 | tee FILE\`, and give FILE as build-log.`,
    );
    return undefined;
  }
}

/** A compiler fails at the start of a log, and a test run dies at its end. */
function* endsOf(file: string, size: number): Generator<string> {
  if (size <= LIMITS.logBytes) {
    yield* textChunks(file);
    return;
  }
  const half = LIMITS.logBytes / 2;
  // The lines that the gap cuts could hold half a secret. Padded, they are too long to be kept.
  const padding = ' '.repeat(LIMITS.logLineLength + 1);
  yield* textChunks(file, undefined, { start: 0, end: half });
  yield padding;
  yield* textChunks(file, undefined, { start: size - half - (size % 2), end: size });
}
