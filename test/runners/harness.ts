import { onTestFinished } from 'vitest';
import { parseOptions } from '../../src/config/parse.js';
import { testId } from '../../src/model/failure.js';
import { createPathResolver } from '../../src/reports/paths.js';
import { openSandbox } from '../../src/runners/sandbox.js';
import { Session } from '../../src/runners/session.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { recordingLog } from '../support/log.js';

/**
 * Drives one tool in a sandbox of `root`, which lasts until the current test ends. `run` takes tests with at least
 * `className` and `name`, and `files` as path to content, where null removes the file.
 */
export async function runnerIn(root, tool, { options = {}, invocations = [] } = {}) {
  const workspace = openWorkspace(root);
  const resolve = await createPathResolver(workspace);
  const tree = { workspace, resolve, files: new Set(await workspace.listFiles()) };
  const setting = { tree, options: parseOptions(options), log: recordingLog(), invocations };
  const sandbox = await openSandbox(workspace.root);
  let session;
  onTestFinished(async () => {
    await session?.close();
    sandbox.remove();
  });

  const select = (test) => {
    const reference = { id: testId(test), report: 'junit.xml', ...test };
    const selection = tool.select(reference, tree);
    if (!selection) throw new Error(`${tool.name} does not select ${reference.id}`);
    return { ...reference, ...selection };
  };
  const run = (tests, { measure = false, whole = false, files = {} } = {}) => {
    const selected = tests.map(select);
    session ??= new Session({ tool, folder: selected[0].project }, sandbox, setting);
    const contents = Object.entries(files).map(([path, text]) => [
      path,
      text === null ? null : Buffer.from(text),
    ]);
    sandbox.set(new Map(contents));
    return session.run(selected, { measure, whole, signal: new AbortController().signal });
  };
  return { run, select, sandbox, tree, log: setting.log };
}
