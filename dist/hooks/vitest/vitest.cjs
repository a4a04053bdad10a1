// A --reporter would replace those of the user's configuration. So this reads Vitest's own state as the process ends.
const { copyFileSync, existsSync, readdirSync, readFileSync, rmSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');

const COMMAND = /(?<=[\\/]vitest)[\\/](vitest\.mjs|dist[\\/]cli\.js)$/;

exports.inTool = (probe) => {
  const chunk = COMMAND.test(probe.script) && mainChunk(probe.script.replace(COMMAND, ''));
  if (!chunk) return;
  probe.claim('vitest');
  if (probe.rerun) process.argv = [...withoutCoverage(process.argv), '--coverage.enabled=false'];
  import(pathToFileURL(chunk).href).then(
    (exported) => {
      const prototype = prototypeOfVitest(Object.values(exported));
      const start = prototype?.start;
      if (!start) return;
      prototype.start = function (filters) {
        process.prependListener('exit', () => record(this.state, probe));
        return start.call(this, probe.rerun ? narrow(this, probe.rerun) : filters);
      };
    },
    // Vitest imports the same file, and reports the error.
    () => {},
  );
};

exports.inChild = (probe) => {
  process[Symbol.for('farloc.trace')] = probe.trace();
};

/** No entry point exports the class. */
function mainChunk(vitest) {
  return ['chunks', 'vendor']
    .map((name) => join(vitest, 'dist', name))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .find(
      (file) => /[\\/](cli-api|node)\.[^\\/]+js$/.test(file) && readFileSync(file).includes('class Vitest '),
    );
}

/** Vitest 1 does not export the class even there. Its constructor sets `mode` first, and is stopped at that. */
function prototypeOfVitest(exported) {
  const named = (name) => exported.find((value) => value?.name === name);
  let prototype = named('Vitest')?.prototype;
  if (prototype) return prototype;
  Object.defineProperty(Object.prototype, 'mode', {
    configurable: true,
    set() {
      prototype = Object.getPrototypeOf(this);
      throw new Error('stopped');
    },
  });
  named('createVitest')?.().catch(() => {});
  delete Object.prototype.mode;
  return prototype;
}

function withoutCoverage(words) {
  const isOption = (word) => /^--(no-)?coverage\b/.test(word ?? '');
  const isValue = (word, before) => isOption(before) && !before.includes('=') && !word.startsWith('-');
  return words.filter((word, index) => !isOption(word) && !isValue(word, words[index - 1]));
}

function narrow(vitest, { files, measure }) {
  vitest.configOverride.testNamePattern = new RegExp(Object.values(files).join('|'));
  for (const { config } of [vitest, ...vitest.projects]) {
    Object.assign(config, { watch: false, bail: 0, shard: undefined, changed: false, related: undefined });
  }
  for (const { config } of vitest.projects) {
    if (!measure || config.browser?.enabled) continue;
    // Vite serves only files under a project's root.
    const setup = join(config.root, '.farloc-setup.mjs').replaceAll('\\', '/');
    copyFileSync(join(__dirname, 'setup.mjs'), setup);
    process.on('exit', () => rmSync(setup, { force: true }));
    config.setupFiles = [setup, ...config.setupFiles];
  }
  return Object.keys(files);
}

function record(state, { write, describeError }) {
  const describe = (error) => describeError(withMappedStack(error));
  const visit = (task, file, titles, inherited) => {
    const { state: status, errors = [], retryCount } = task.result ?? {};
    const error = errors.length > 0 ? describe(errors[0]) : undefined;
    if (!task.tasks) {
      const result = { pass: retryCount > 0 ? 'flaky' : 'passed', fail: 'failed' }[status];
      if (result) write({ type: 'test', file, titles, result, error: error ?? inherited });
      // When a beforeAll hook fails, its suite has the error and the tests are skipped.
      else if (inherited && status) write({ type: 'test', file, titles, result: 'failed', error: inherited });
      return;
    }
    const blocked = hasRun(task) ? undefined : (error ?? inherited);
    for (const inner of task.tasks) visit(inner, file, [...titles, inner.name], blocked);
    if (error && (!blocked || task.tasks.length === 0))
      write({ type: 'error', file, stage: blocked ? 'load' : 'unhandled', error });
  };
  for (const file of state.getFiles()) visit(file, file.filepath, [], undefined);
  for (const error of state.getUnhandledErrors())
    write({ type: 'error', file: error?.VITEST_TEST_PATH, stage: 'unhandled', error: describe(error) });
}

function hasRun(task) {
  return task.tasks ? task.tasks.some(hasRun) : /^(pass|fail)$/.test(task.result?.state);
}

/** Vitest maps frames to their sources when it prints an error, and keeps them. */
function withMappedStack(error) {
  if (!error?.stacks?.length) return error;
  const frames = error.stacks.map(({ method, file, line, column }) =>
    method ? `    at ${method} (${file}:${line}:${column})` : `    at ${file}:${line}:${column}`,
  );
  const heading = [`${error.name}: ${error.message}`, ...(error.diff ? ['', error.diff] : [])];
  return {
    message: error.message,
    stack: [...heading, ...frames].join('\n'),
    cause: withMappedStack(error.cause),
  };
}
