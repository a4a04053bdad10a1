import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { packageFile } from '../../../src/system/package-files.js';
import { TOKENS } from '../../support/fake-github.js';
import { folderWith } from '../../support/folders.js';
import { runnerEnvironment } from '../../support/workflow-events.js';

const NODE = process.env.FARLOC_TEST_NODE24 ?? process.execPath;

/** The Action as a runner downloads it, with no node_modules. Returns a function that runs it as a step. */
export function installAction(github) {
  const folder = folderWith();
  for (const name of ['action.yml', 'package.json', 'models', 'prompts']) {
    cpSync(packageFile(name), join(folder, name), { recursive: true });
  }
  cpSync(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), join(folder, 'dist'), { recursive: true });
  const manifest = parse(readFileSync(join(folder, 'action.yml'), 'utf8'));

  return async ({
    event,
    workspace,
    inputs = {},
    token = TOKENS.workflow,
    jobStatus = 'success',
    env: extra,
  }) => {
    const expressions = { 'github.token': token, 'toJSON(matrix)': 'null', 'job.status': jobStatus };
    const env = {
      ...ambientEnvironment(),
      ...runnerEnvironment(github, event, workspace),
      ...inputVariables(manifest, inputs, expressions),
      ...extra,
    };
    const step = spawn(NODE, [join(folder, manifest.runs.main)], { cwd: workspace, env });
    const [stdout, stderr, [exitCode]] = await Promise.all([
      text(step.stdout),
      text(step.stderr),
      once(step, 'close'),
    ]);
    const outputs = readOutputs(env.GITHUB_OUTPUT);
    const result = outputs['result-file'] && JSON.parse(readFileSync(outputs['result-file'], 'utf8'));
    return {
      exitCode,
      log: stdout + stderr,
      outputs,
      result,
      summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
    };
  };
}

// When these tests run in a real job, the step must not reach that job's GitHub or cache.
function ambientEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(GITHUB|ACTIONS|INPUT|RUNNER)_/.test(name)),
  );
}

function inputVariables(manifest, inputs, expressions) {
  const unknown = Object.keys(inputs).filter((name) => !(name in manifest.inputs));
  if (unknown.length > 0) throw new Error(`action.yml has no input ${unknown.join(', ')}`);
  const evaluate = (value = '') =>
    value.replace(/\$\{\{ (.+?) \}\}/g, (_, expression) => expressions[expression]);
  return Object.fromEntries(
    Object.entries(manifest.inputs).map(([name, input]) => [
      `INPUT_${name.toUpperCase()}`,
      inputs[name] ?? evaluate(input.default),
    ]),
  );
}

function readOutputs(path) {
  const entries = readFileSync(path, 'utf8').matchAll(/^([\w-]+)<<(\S+)\r?\n([^]*?)\r?\n\2$/gm);
  return Object.fromEntries([...entries].map(([, name, , value]) => [name, value]));
}
