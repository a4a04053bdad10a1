import type { Log } from '../system/log.js';

const MAX_WARNINGS = 50;

/** A log that masks secrets, says each warning once, and keeps the warnings for the result. */
export function maskedLog(output: Log, mask: (text: string) => string): Log & { warnings: string[] } {
  const warnings: string[] = [];
  return {
    warnings,
    info: (message) => output.info(mask(message)),
    progress: (label, done, total) => output.progress(mask(label), done, total),
    warn(message) {
      const warning = warnings.length < MAX_WARNINGS ? mask(message) : 'Further warnings are not shown.';
      if (warnings.includes(warning)) return;
      warnings.push(warning);
      output.warn(warning);
    },
  };
}
