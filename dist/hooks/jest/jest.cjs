// Hooks the packages that every way of starting Jest goes through, so that no reporter or option of the user's changes.
const CORE = /\/@jest\/core\/build\/(index|jest)\.js$/;
const RESULTS = /\/@jest\/test-result\/build\/index\.js$/;
const CONFIG = /\/jest-config\/build\/index\.js$/;
const CIRCUS = /\/jest-circus\/(build\/)?runner\.js$/;
/** The default before Jest 27. */
const JASMINE = /\/jest-jasmine2\/build\/reporter\.js$/;
/** Jest's own command, and the likes of react-scripts. Others, such as Nx, talk to a parent process. */
const REPEATABLE = /[\\/](jest|test)(\.[cm]?js)?$/;

exports.inTool = (probe) => {
  let isRunning = false;
  probe.onLoad(CORE, (module) =>
    wrap(module, 'runCLI', (runCLI) => (argv, projects) => {
      probe.claim('jest', { canRepeat: REPEATABLE.test(probe.script) });
      isRunning = true;
      return runCLI(probe.rerun ? narrowed(argv, probe.rerun) : argv, projects);
    }),
  );
  probe.onLoad(RESULTS, (module) =>
    wrap(module, 'addResult', (addResult) => (results, result) => {
      if (isRunning) record(result, probe);
      return addResult(results, result);
    }),
  );
  if (!probe.rerun) return;
  probe.onLoad(CONFIG, (module) => wrap(module, 'readConfigs', (read) => withRealPaths(read, probe.rerun)));
  const trace = probe.trace();
  probe.onLoad(JASMINE, (module) => followSpecs(module.exports.default.prototype, trace));
  probe.onLoad(CIRCUS, (module) => {
    const adapter = module.exports.default ?? module.exports;
    module.exports = (globalConfig, config, environment, runtime, file, ...rest) => {
      followTests(environment, file, trace);
      return adapter(globalConfig, config, environment, runtime, file, ...rest);
    };
  });
};

/** Jest's exports are getters that cannot be replaced. */
function wrap(module, name, wrapper) {
  const descriptors = Object.getOwnPropertyDescriptors(module.exports);
  descriptors[name] = { value: wrapper(module.exports[name]), enumerable: true };
  module.exports = Object.defineProperties({}, descriptors);
}

function narrowed(argv, { files, cache }) {
  const choosers = /^(testPathPatterns?|shard|changedSince|outputFile|maxWorkers)$/;
  const switches = ['watch', 'watchAll', 'watchman', 'coverage', 'collectCoverage', 'json', 'updateSnapshot'];
  switches.push('onlyChanged', 'onlyFailures', 'lastCommit', 'changedFilesWithAncestor', 'findRelatedTests');
  return {
    ...Object.fromEntries(Object.entries(argv).filter(([name]) => !choosers.test(name))),
    ...Object.fromEntries(switches.map((name) => [name, false])),
    _: Object.keys(files),
    runTestsByPath: true,
    testNamePattern: Object.values(files).join('|'),
    runInBand: true,
    bail: 0,
    ci: true,
    forceExit: true,
    reporters: ['default'],
    cacheDirectory: cache,
  };
}

/** A pattern such as `<rootDir>/node_modules/` has to match the place that the sandbox's links lead to. */
function withRealPaths(readConfigs, { roots: [sandbox, checkout] }) {
  const widened = (config) => {
    const patterns = config.transformIgnorePatterns ?? [];
    const real = patterns
      .filter((it) => it.includes(sandbox))
      .map((it) => it.replace(sandbox, () => checkout));
    return { ...config, transformIgnorePatterns: [...patterns, ...real] };
  };
  return async (...args) => {
    const read = await readConfigs(...args);
    return { ...read, configs: read.configs.map(widened) };
  };
}

function followTests(environment, file, trace) {
  const own = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (event, state) => {
    if (event.name === 'test_start' && isChosen(event.test, state)) trace.start(file, titlesOf(event.test));
    if (/^test_(done|skip|todo)$/.test(event.name)) trace.end(file, titlesOf(event.test));
    return own?.(event, state);
  };
}

function followSpecs(reporter, trace) {
  for (const [event, step] of Object.entries({ specStarted: 'start', specDone: 'end' })) {
    const own = reporter[event];
    reporter[event] = function (spec) {
      if (new RegExp(this._globalConfig.testNamePattern, 'i').test(spec.fullName))
        trace[step](this._testPath, [...this._currentSuites, spec.description]);
      return own.call(this, spec);
    };
  }
}

/** Skipped tests start too, and each measurement takes milliseconds. */
function isChosen(test, { testNamePattern }) {
  return !testNamePattern || testNamePattern.test(titlesOf(test).join(' '));
}

function titlesOf(block) {
  return block.parent ? [...titlesOf(block.parent), block.name] : [];
}

function record({ testFilePath: file, testResults, testExecError }, { write, describeError }) {
  for (const { ancestorTitles, title, status, failureMessages, invocations, retryReasons } of testResults) {
    if (status !== 'passed' && status !== 'failed') continue;
    const result = status === 'passed' && invocations > 1 ? 'flaky' : status;
    const error = failureMessages[0] ?? retryReasons?.[0];
    write({ type: 'test', file, titles: [...ancestorTitles, title], result, error });
  }
  if (!testExecError) return;
  const stage = testResults.length > 0 ? 'unhandled' : 'load';
  write({ type: 'error', file, stage, error: describeError(testExecError) });
}
