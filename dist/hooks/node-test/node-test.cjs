// A second --test-reporter would change the output, or clash with the user's. So this reaches the tests themselves.
const { AsyncResource, createHook } = require('node:async_hooks');

const HARNESS = 'NativeModule internal/test_runner/harness';
const MAKES_SUBTESTS = /\b(test|it|describe|suite)\s*\(/;

exports.inTool = (probe) => {
  const claim = () => probe.claim('node-test', { file: probe.script });
  // A file that fails to load never makes a test.
  if (process.env.NODE_TEST_CONTEXT || probe.rerun) claim();
  const trace = probe.rerun && probe.trace();
  onFirstTest((prototype) => {
    claim();
    recordResults(prototype, probe);
    if (probe.rerun) narrow(prototype, probe, trace);
  });
};

/** Async hooks slow promises down, so they wait until node:test, which uses them too, starts to listen to the process. */
function onFirstTest(listener) {
  const hook = createHook({
    init(_id, type, _trigger, test) {
      // `node --test` has a FileTest for each process that it starts.
      if (type !== 'Test' || test.constructor.name === 'FileTest') return;
      hook.disable();
      let prototype = Object.getPrototypeOf(test);
      while (Object.getPrototypeOf(prototype) !== AsyncResource.prototype)
        prototype = Object.getPrototypeOf(prototype);
      listener(prototype);
    },
  });
  process.on('newListener', function onListener(event) {
    if (event !== 'beforeExit' || !process.moduleLoadList.includes(HARNESS)) return;
    process.off('newListener', onListener);
    hook.enable();
  });
}

function recordResults(prototype, { write, describeError, script }) {
  const { report } = prototype;
  prototype.report = function (...args) {
    record(this);
    return report.apply(this, args);
  };
  const errorOf = ({ error }) => describeError(error?.cause ?? error);
  function record(test) {
    if (test.skipped || test.isTodo || !test.parent) return;
    // With --test-isolation=none, one process runs every file.
    const file = process.execArgv.includes('--test') ? test.loc?.file : script;
    const place = { file, titles: titlesOf(test) };
    const { failureType } = test.error ?? {};
    if (test.passed) {
      if (!isSuite(test)) write({ type: 'test', ...place, result: 'passed' });
    } else if (failureType === 'cancelledByParent') {
      write({ type: 'test', ...place, result: 'failed', error: errorOf(culprit(test.parent) ?? test) });
    } else if (failureType === 'subtestsFailed') {
      // Its subtests speak for themselves.
    } else if (!isSuite(test)) {
      write({ type: 'test', ...place, result: 'failed', error: errorOf(test) });
    } else if (test.subtests.every((it) => it.passed)) {
      const stage = failureType === 'hookFailed' ? 'unhandled' : 'load';
      write({ type: 'error', file, stage, error: errorOf(test) });
    }
  }
  // node:test has its own listener for this, so one more changes nothing.
  process.on('unhandledRejection', (error) => write({ type: 'rejection', error: describeError(error) }));
}

/** The suite whose hook or body failed, and so cancelled its tests. */
function culprit(suite) {
  if (!suite?.error) return undefined;
  return suite.error.failureType === 'cancelledByParent' ? culprit(suite.parent) : suite;
}

function narrow(prototype, { rerun, script }, trace) {
  const pattern = new RegExp(rerun.files[script] ?? '^');
  const { run } = prototype;
  prototype.run = async function (...args) {
    if (!this.parent || this.skipped) return run.apply(this, args);
    const titles = titlesOf(this);
    // Subtests exist only once their parent runs, and then often build on one another.
    const mayHoldChosen = this.fn.length > 0 && MAKES_SUBTESTS.test(this.fn.toString());
    const isInTest = this.parent.parent && !isSuite(this.parent);
    const isNamed = rerun.names.some((name) => name.startsWith(`${titles.join(' > ')} > `));
    if (!(pattern.test(titles.join(' ')) || mayHoldChosen || isInTest || isNamed)) {
      Object.assign(this, { fn: () => {}, skipped: true, expectedAssertions: undefined });
      return run.apply(this, args);
    }
    // The next test starts from within postRun.
    const { postRun } = this;
    this.postRun = (...reasons) => {
      trace.end(script, titles);
      return postRun.apply(this, reasons);
    };
    trace.start(script, titles);
    return run.apply(this, args);
  };
}

function isSuite(test) {
  return test.constructor.name === 'Suite';
}

function titlesOf(test) {
  return test.parent ? [...titlesOf(test.parent), String(test.name)] : [];
}
