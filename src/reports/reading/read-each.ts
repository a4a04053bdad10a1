import { setImmediate } from 'node:timers/promises';
import { messageOf, UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { counted } from '../../system/text.js';
import { cannotRead, damageWarning, type Detection } from './detect.js';

const MAX_WARNINGS = 10;

/** Runs `read`, which returns a file's problems, on each report. One unreadable file costs only that file. */
export async function readEach<Report extends { name: string; detection: Detection }>(
  reports: readonly Report[],
  log: Log,
  read: (report: Report) => readonly string[],
): Promise<void> {
  const warnings: string[] = [];
  for (const report of reports) {
    const { name, detection } = report;
    try {
      if ('reason' in detection) throw new UserError(detection.reason);
      const problems = read(report);
      if (problems.length > 0) warnings.push(damageWarning(name, problems));
    } catch (error) {
      warnings.push(cannotRead(name, messageOf(error)));
    }
    // Reading is synchronous, which is faster; timers and downloads get their turn here.
    await setImmediate();
  }
  for (const warning of warnings.slice(0, MAX_WARNINGS)) log.warn(warning);
  if (warnings.length > MAX_WARNINGS) {
    log.warn(`${counted(warnings.length - MAX_WARNINGS, 'more report')} could not be read in full.`);
  }
}
