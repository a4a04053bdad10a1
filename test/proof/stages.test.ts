import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { parseOptions } from '../../src/config/parse.js';
import { locate, standardParts } from '../../src/pipeline/locate.js';
import { Lab } from '../../src/proof/lab.js';
import { silentLog } from '../../src/system/log.js';
import { folderWith } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';

/** A test tool that cannot say whose code it ran. Arguments: the project's folder, and one for the reports. */
const RUNNER = `const { writeFileSync } = require('node:fs');
const [project, output] = process.argv.slice(2).map((folder) => require('node:path').resolve(folder));
const { fee, tip } = require((process.env.INSTALLED ?? project) + '/fees.js');
const result = (name, value) => '<testcase classname="fees" name="' + name + '">' + (value === 2 ? '' : '<failure message="wrong"/>') + '</testcase>';
writeFileSync(output + '/junit.xml', '<testsuite>' + result('fee', fee()) + result('tip', tip()) + '</testsuite>');
writeFileSync(output + '/lcov.info', 'SF:fees.js\\nDA:2,1\\nDA:5,1\\nend_of_record\\n');
`;
const fees = (fee, tip = '2') =>
  `exports.fee = function fee() {\n  return ${fee};\n};\nexports.tip = function tip() {\n  return ${tip};\n};\n`;

beforeEach(() => void vi.stubEnv('GITHUB_EVENT_NAME', 'pull_request'));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function diagnose(base, change, { options, parts } = {}) {
  const { root, git, commit } = repositoryWith({
    '.gitignore': 'junit.xml\nlcov.info\n',
    'run.cjs': RUNNER,
    ...base,
  });
  git('switch', '--quiet', '--create', 'feature');
  commit(change);
  execFileSync(process.execPath, ['run.cjs', '.', '.'], { cwd: root });
  const command = `"${process.execPath}" "${join(root, 'run.cjs')}" "${root}" {output} {names}`;
  const all = parseOptions({ encoder: 'none', 'rerun-command': command, ...options });
  return locate(root, all, { log: silentLog }, { ...standardParts, ...parts });
}

describe('with a rerun-command', () => {
  const [red, harmless] = [{ 'fees.js': fees('3') }, { 'fees.js': fees('3', '1 + 1') }];

  it('a red base is recognised once the command has noticed a broken file in the sandbox', async () => {
    expect((await diagnose(red, harmless)).outcome).toBe('already-failing');
  });

  it('a guilty change is not excused when the command runs an installed copy', async () => {
    vi.stubEnv('INSTALLED', folderWith(red));
    const { failures, suspects } = await diagnose({ 'fees.js': fees('2') }, red);
    expect([failures[0].onBase, suspects[0].name, suspects[0].proof]).toEqual([null, 'fee', null]);
  });

  it('a changed workflow keeps a red base from being recognised in CI', async () => {
    vi.stubEnv('CI', 'true');
    const { failures } = await diagnose(red, {
      ...harmless,
      '.github/workflows/ci.yml': 'env: { TZ: UTC }\n',
    });
    expect(failures[0].onBase).toBeNull();
  });

  it('no experiment runs when prove is off', async () => {
    const { stages, failures } = await diagnose(red, harmless, { options: { prove: 'false' } });
    expect([stages.rerun, stages.experiments, failures[0].onBase]).toEqual(['rerun-command', 0, null]);
  });
});

it('gives what it has narrowed as a ranking when time runs out', async () => {
  // The re-run takes two runs, the base one, and the first guess one.
  vi.spyOn(Lab.prototype, 'msLeft', 'get').mockImplementation(function () {
    return this.runs < 4 ? 1e6 : 0;
  });
  const { suspects, warnings } = await diagnose({ 'fees.js': fees('2') }, { 'fees.js': fees('3', '1 + 1') });
  expect(suspects[0]).toMatchObject({ name: 'fee', confidence: 0.9, proof: null });
  expect(warnings).toEqual([expect.stringContaining('Raise rerun-timeout')]);
});

it.each([
  ['breaks a passing test', [{ id: 1, from: 1, to: 6, lines: fees('2', '5').split('\n') }]],
  ['names no suspect', [{ id: 9, from: 1, to: 1, lines: [''] }]],
  ['lies outside the file', [{ id: 1, from: 2, to: 99, lines: [''] }]],
])('shows no fix that %s, after two tries', async (_, edits) => {
  const ask = vi.fn(() => Promise.resolve({ answer: { edits }, model: 'any' }));
  const parts = { createLlm: () => ({ ask, usage: () => ({ calls: 0, inputTokens: 0, outputTokens: 0 }) }) };
  const options = { 'suggest-fix': 'true', describe: 'false', rerank: 'false', prove: 'false' };
  const { suspects } = await diagnose({ 'fees.js': fees('3') }, { 'notes.md': 'x' }, { options, parts });
  expect([ask.mock.calls.length, suspects.filter(({ proof }) => proof)]).toEqual([2, []]);
});
