// Runs before each test file of a measured re-run, and tells the preload's tracer where each test starts and ends.
import { afterEach, beforeEach } from 'vitest';

const trace = globalThis.process[Symbol.for('farloc.trace')];

// Vitest 5 puts source maps into the code only for a debugger.
const { inspector } = globalThis.__vitest_worker__?.config ?? {};
if (inspector) inspector.openInMainProcess = true;

/** Before Vitest 2 the file was the outermost suite. */
const titlesOf = (task) =>
  task && !task.filepath ? [...titlesOf(task.suite), task.name].filter(Boolean) : [];

beforeEach(({ task }) => {
  trace?.start(task.file.filepath, titlesOf(task));
});
afterEach(({ task }) => {
  trace?.end(task.file.filepath, titlesOf(task));
});
