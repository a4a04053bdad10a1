// Every Node process under the test command loads this first. It stays idle until a tool's hook recognises its tool.
const { openSync, realpathSync, writeSync } = require('node:fs');
const Module = require('node:module');
const { join } = require('node:path');
const { isMainThread, threadId } = require('node:worker_threads');

/** Set once a test tool has started, so that a tool which a test starts is not taken for the build's. */
const INSIDE_TOOL = 'FARLOC_TEST_TOOL';

/** `settings` is what src/runners/javascript/preload.ts wrote. */
module.exports = function preload(settings) {
  const isNested = Boolean(process.env[INSIDE_TOOL]);
  const write = writer(settings.records);
  const probe = {
    /** Only in a re-run: the files with their title patterns, and whether to measure. */
    rerun: settings.rerun,
    write,
    describeError,
    onLoad: loadListener(),
    claim: claimer(write),
    script: realPath(process.argv[1]),
    trace: () => require('./trace.cjs')(settings.rerun, write),
  };
  if (!settings.rerun && !isNested && isMainThread) require('./keep-preload.cjs')(settings, INSIDE_TOOL);
  for (const hook of settings.hooks) {
    if (!isNested && isMainThread) require(hook).inTool(probe);
    else if (settings.rerun) (require(hook).inChild ?? traceChild)(probe);
  }
};

/** A program that a test starts, such as the project's own command, is part of what that test runs. */
function traceChild(probe) {
  if (isMainThread) probe.trace();
}

/** One line of JSON for each record, written at once, so that a crash loses nothing. */
function writer(folder) {
  const { stringify } = JSON;
  let file;
  return (record) => {
    try {
      file ??= openSync(
        join(folder, `${process.hrtime.bigint()}-${process.pid}-${threadId}.jsonl`),
        'a',
        0o600,
      );
      writeSync(file, `${stringify(record)}\n`);
    } catch {
      // A full disk must not fail the user's tests.
    }
  };
}

/** Says that this process is a test tool, and how it was started. */
function claimer(write) {
  const env = { ...process.env };
  const [program, options, args] = [process.execPath, [...process.execArgv], process.argv.slice(1)];
  const folder = realPath('.');
  let isClaimed = false;
  return (tool, { file, canRepeat = true } = {}) => {
    if (isClaimed) return;
    isClaimed = true;
    process.env[INSIDE_TOOL] = tool;
    write({ type: 'launch', tool, folder, program, options, args, env, canRepeat });
    let uncaught;
    process.on('uncaughtExceptionMonitor', (error) => (uncaught = describeError(error)));
    process.on('exit', (code) => write({ type: 'exit', code, file, uncaught }));
  };
}

/** Wrapping `require` would add a frame to the user's stack traces. Node sets `loaded` after a module has run. */
function loadListener() {
  const listeners = [];
  Object.defineProperty(Module.prototype, 'loaded', {
    configurable: true,
    get: () => false,
    set(value) {
      if (!value) return;
      Object.defineProperty(this, 'loaded', { value, writable: true, enumerable: true, configurable: true });
      const path = String(this.filename).replaceAll('\\', '/');
      for (const [pattern, listener] of listeners) if (pattern.test(path)) listener(this);
    },
  });
  return (pattern, listener) => listeners.push([pattern, listener]);
}

/** The message and the stack, then those of its causes. A test can throw anything. */
function describeError(error, depth = 0) {
  if (typeof error?.stack !== 'string' && typeof error?.message !== 'string') {
    return typeof error === 'string' ? error : require('node:util').inspect(error);
  }
  const [stack, message] = [String(error.stack ?? ''), String(error.message ?? '')];
  const text = stack.includes(message) ? stack : `${error.name ?? 'Error'}: ${message}\n${framesOf(stack)}`;
  return error.cause && depth < 5 ? `${text}\nCaused by: ${describeError(error.cause, depth + 1)}` : text;
}

function framesOf(stack) {
  return stack
    .split('\n')
    .filter((line) => line.trimStart().startsWith('at '))
    .join('\n');
}

function realPath(path) {
  try {
    return realpathSync(path);
  } catch {
    return '';
  }
}
