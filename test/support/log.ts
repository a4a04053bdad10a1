export function recordingLog() {
  const log = {
    infos: [],
    warnings: [],
    progressCalls: [],
    info: (message) => void log.infos.push(message),
    warn: (message) => void log.warnings.push(message),
    progress: (label, done, total) => void log.progressCalls.push({ label, done, total }),
  };
  return log;
}
