// Listens to Mocha's runner beside the user's reporter. In a re-run it also drops the tests that were not chosen.
const { readFileSync } = require('node:fs');
const { resolve } = require('node:path');
const { setTimeout } = require('node:timers');

const LINGER_MS = 200;
const MAIN = /\/mocha\/lib\/mocha\.c?js$/;
const DEFINES_TESTS = /^\s*(describe|context|suite|it|test)(\.\w+)?\s*\(/m;
const DEFINES_ROOT_HOOK = /^(before|after|beforeEach|afterEach|setup|teardown|suiteSetup)\s*\(/m;

exports.inTool = (probe) => {
  // With Node options, Mocha's command only starts a second process, which loads this again.
  const trace = probe.rerun && probe.trace();
  probe.onLoad(MAIN, ({ exports: Mocha }) => {
    if (probe.rerun) narrow(Mocha.prototype, probe);
    else watchLoading(Mocha.prototype, probe);
    const { run } = Mocha.prototype;
    let isRunning = false;
    Mocha.prototype.run = function (done) {
      // A test may itself run Mocha.
      if (isRunning) return run.call(this, done);
      probe.claim('mocha');
      const runner = run.call(this, probe.rerun ? thenExit(done) : done);
      isRunning = true;
      runner.once('end', () => (isRunning = false));
      listen(runner, probe, trace);
      return runner;
    };
  });
};

/** A test that was left out may be the one that closes a server. */
function thenExit(done) {
  return (failures) => {
    setTimeout(() => process.exit(), LINGER_MS).unref();
    done?.(failures);
  };
}

function watchLoading(prototype, probe) {
  for (const name of ['loadFiles', 'loadFilesAsync'].filter((it) => prototype[it])) {
    const load = prototype[name];
    prototype[name] = function (...args) {
      probe.claim('mocha');
      let file;
      this.suite.on('pre-require', (_, path) => (file = path));
      const record = (error) => recordLoadError(file, error, probe);
      try {
        const loading = load.apply(this, args);
        loading?.catch?.(record);
        return loading;
      } catch (error) {
        record(error);
        throw error;
      }
    };
  }
}

function recordLoadError(file, error, { write, describeError }) {
  write({ type: 'error', file, stage: 'load', error: describeError(error) });
}

/** Loads files one by one, so that one that fails to load does not take the others with it. */
function narrow(prototype, probe) {
  const { files, whole } = probe.rerun;
  const { loadFiles, loadFilesAsync } = prototype;
  const toLoad = (mocha) => {
    probe.claim('mocha');
    const all = new Set([...mocha.files.map((file) => resolve(file)), ...Object.keys(files)]);
    return [...all].filter((file) => whole || file in files || isSetUp(file));
  };
  const finish = (mocha, loaded) => {
    mocha.files = loaded;
    mocha.reporter('dot');
    prune(mocha.suite, probe.rerun);
  };
  if (prototype.parallelMode)
    prototype.parallelMode = function () {
      return this;
    };
  prototype.loadFiles = function (done) {
    const all = toLoad(this);
    for (const file of all) {
      this.files = [file];
      try {
        loadFiles.call(this);
      } catch (error) {
        recordLoadError(file, error, probe);
      }
    }
    finish(this, all);
    done?.();
  };
  if (!loadFilesAsync) return;
  prototype.loadFilesAsync = async function (...args) {
    const all = toLoad(this);
    for (const file of all) {
      this.files = [file];
      await loadFilesAsync.apply(this, args).catch((error) => recordLoadError(file, error, probe));
    }
    finish(this, all);
  };
}

/** All of Mocha's files share one process, and some are there only to prepare it. */
function isSetUp(file) {
  const text = readFileSync(file, 'utf8');
  return DEFINES_ROOT_HOOK.test(text) || !DEFINES_TESTS.test(text);
}

function prune(suite, { files, whole }) {
  suite.bail(false);
  suite.tests = suite.tests.filter(
    (test) => whole || (test.file in files && new RegExp(files[test.file]).test(test.fullTitle())),
  );
  for (const inner of suite.suites) prune(inner, { files, whole });
}

function listen(runner, { write, describeError }, trace) {
  const retried = new Map();
  const record = (test, result, error) => write({ type: 'test', ...placeOf(test), result, error });
  runner.on('retry', (test, error) => retried.set(test.fullTitle(), describeError(error)));
  runner.on('pass', (test) => {
    const earlier = retried.get(test.fullTitle());
    record(test, earlier === undefined ? 'passed' : 'flaky', earlier);
  });
  runner.on('fail', (failed, thrown) => {
    const error = describeError(thrown);
    const test = failed.type === 'hook' ? failed.ctx?.currentTest : failed;
    if (test?.type === 'test') record(test, 'failed', error);
    // Under --parallel, a hook knows no more of its test than the title.
    else if (test?.title && test !== failed)
      write({ type: 'test', file: failed.file, titles: [test.title], result: 'failed', error });
    else write({ type: 'error', file: failed.file, stage: 'unhandled', error });
  });
  if (!trace) return;
  // 'test end' comes before the afterEach hooks, and not at all if a hook fails.
  let running;
  const change = (test) => {
    if (running) trace.end(running.file, running.titles);
    running = test && placeOf(test);
    if (running) trace.start(running.file, running.titles);
  };
  runner.on('test', change);
  for (const event of ['suite', 'suite end']) runner.on(event, () => change(undefined));
}

function placeOf(test) {
  return { file: test.file, titles: test.titlePath?.() ?? [test.fullTitle()] };
}
