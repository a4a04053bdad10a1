// Records which of the workspace's scripts a process loads and, when measuring, what V8 saw each test run.
const { Session } = require('node:inspector');
const { sep } = require('node:path');
const { fileURLToPath } = require('node:url');

/** Tells a program that a test starts which test that is. */
const RUNNING = 'FARLOC_RUNNING_TESTS';

module.exports = function trace({ roots, measure }, write) {
  const session = new Session();
  session.connect();
  // A session in its own thread answers before `post` returns, so fake timers cannot hold it up.
  const post = (method, parameters) => {
    let answer;
    session.post(method, parameters, (_, result) => (answer = result));
    return answer;
  };
  const scripts = new Map();
  session.on('Debugger.scriptParsed', ({ params: { scriptId, url, sourceMapURL } }) => {
    const path = ownPath(url, roots);
    if (path === undefined) return;
    scripts.set(scriptId, { path, map: sourceMapURL || undefined, isWritten: false });
    write({ type: 'load', path });
  });
  post('Debugger.enable');
  post('Debugger.setSkipAllPauses', { skip: true });
  if (!measure) return { start() {}, end() {} };
  post('Profiler.enable');
  post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

  let { file, tests } = JSON.parse(process.env[RUNNING] || '{"tests":[]}');
  /** Writes what ran since the last call. With no test running, that is set-up. */
  const flush = () => {
    const ran = {};
    for (const { scriptId: id, functions } of post('Profiler.takePreciseCoverage')?.result ?? []) {
      const script = scripts.get(id);
      if (!script) continue;
      if (!script.isWritten) {
        const source = post('Debugger.getScriptSource', { scriptId: id })?.scriptSource ?? '';
        write({ type: 'script', id, path: script.path, map: script.map, source });
        script.isWritten = true;
      }
      ran[id] = functions.flatMap(({ ranges }) =>
        ranges.map((it) => [it.startOffset, it.endOffset, it.count]),
      );
    }
    write({ type: 'ran', file, tests, scripts: ran });
  };
  const change = (newFile, newTests) => {
    if (tests.length === 0) file = newFile;
    flush();
    [file, tests] = [newFile, newTests];
    process.env[RUNNING] = JSON.stringify({ file, tests });
  };
  process.on('exit', flush);
  return {
    start: (testFile, titles) => change(testFile, [...tests, titles]),
    end(testFile, titles) {
      const index = tests.findIndex((running) => running.join('\n') === titles.join('\n'));
      if (index >= 0) change(testFile, [...tests.slice(0, index), ...tests.slice(index + 1)]);
    },
  };
};

function ownPath(url, roots) {
  let path = url;
  try {
    if (url.startsWith('file:')) path = fileURLToPath(url);
  } catch {
    return undefined;
  }
  const root = roots.find((folder) => path.startsWith(folder + sep));
  return root === undefined || path.includes(`${sep}node_modules${sep}`, root.length) ? undefined : path;
}
