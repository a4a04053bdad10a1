import { UserError } from '../system/errors.js';

/** Each is well above what a real build writes. docs/reports.md lists them. */
export const LIMITS = {
  fileBytes: 2 * 1024 ** 3,
  reports: 50_000,
  /** Of a longer build log, the start and the end are read. */
  logBytes: 128 * 1024 ** 2,
  /** A longer line of a log is data, such as a bundle. It is dropped whole, since a cut could halve a secret. */
  logLineLength: 100_000,
  xmlDepth: 200,
  /** One tag, one run of text or one line, which a parser must hold whole. */
  tokenLength: 32_000_000,
  testCases: 1_000_000,
  /** Names, messages and shortened traces of one report. */
  keptText: 400_000_000,
  sourceFiles: 500_000,
  lineNumber: 5_000_000,
  coveredLines: 20_000_000,
  /** One block of a Go profile: a run of statements with no branch in it. */
  blockLines: 100_000,
  /** Covered lines, counted each time a report repeats them. */
  lineRecords: 200_000_000,
} as const;

export function overLimit(limit: number, what: string): UserError {
  return new UserError(
    `it is over the limit of ${limit.toLocaleString('en-US')} ${what}. If a real build wrote it, split it into smaller reports.`,
  );
}
