import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import { folderWith } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';

const SHOP = packageFile('examples', 'maven-shop');
const REPORTS = ['--test-reports', 'reports/TEST-*.xml', '--coverage-reports', 'reports/jacoco.xml'];
const ENCODER = 'Xenova/all-MiniLM-L6-v2';
const BUG = 'Parcel.billableKilograms';

// Starts empty, so that the first installed copy has to fetch the runtime and the model.
const cacheDir = mkdtempSync(join(tmpdir(), 'farloc-cache-'));
afterAll(() => rmSync(cacheDir, { recursive: true, force: true }));

// npm passes the checkout's own settings on to whatever it starts.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_prefix|ignore_scripts)|package_)/.test(name),
  ),
);
const run = (command, args, cwd) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const topThree = ({ suspects }) => suspects.slice(0, 3).map(({ name }) => name);

function tarball() {
  const folder = folderWith();
  run('npm', ['pack', '--pack-destination', folder], packageFile());
  return join(folder, readdirSync(folder)[0]);
}

function gitUrl() {
  const { root, commit } = repositoryWith({ 'README.md': '' });
  for (const path of run('git', ['ls-files', '-z'], packageFile()).split('\0').filter(Boolean)) {
    cpSync(packageFile(path), join(root, path));
  }
  commit({});
  return `git+${pathToFileURL(root).href}`;
}

it.each([
  ['the packed tarball', tarball],
  ['a git URL', gitUrl],
])('installs globally from %s, and finds the bug with the encoder', (_, source) => {
  const prefix = join(folderWith(), 'my tööls');
  run('npm', ['install', '--global', '--allow-git=all', '--prefix', prefix, source()], folderWith());
  const flags = [...REPORTS, '--encoder', ENCODER, '--cache-dir', cacheDir, '--format', 'json'];
  const result = JSON.parse(run(join(prefix, 'bin', 'farloc'), ['locate', SHOP, ...flags], prefix));
  expect(result).toMatchObject({ stages: { encoder: ENCODER }, warnings: [] });
  expect(topThree(result)).toContain(BUG);
});

it('is a library whose types need no other package', () => {
  const project = folderWith({
    'package.json': '{ "type": "module" }',
    'main.ts': `import { locate, type Diagnosis } from 'farloc';
      const settings = { testReports: ['reports/TEST-*.xml'], coverageReports: ['reports/jacoco.xml'] };
      const result: Diagnosis = await locate(${JSON.stringify(SHOP)}, { ...settings, encoder: 'none', top: 4 });
      const confidences: number[] = result.suspects.map((suspect) => suspect.confidence);
      // @ts-expect-error: top is a number
      const refusal = await locate('.', { top: 'all' }).catch((error: Error) => error.message);
      console.log(JSON.stringify({ confidences, refusal }));`,
  });
  run('npm', ['install', tarball()], project);
  const tsc = packageFile('node_modules', 'typescript', 'bin', 'tsc');
  run(process.execPath, [tsc, '--strict', '--module', 'nodenext', '--target', 'es2022', 'main.ts'], project);
  const { confidences, refusal } = JSON.parse(run(process.execPath, ['main.js'], project));
  expect(confidences).toHaveLength(4);
  expect(refusal).toContain('top must be a whole number');
});

it('ships no native binary', () => {
  const files = readdirSync(packageFile('dist'), { recursive: true });
  expect(files).toContain(join('action', 'licenses.txt'));
  expect(files.filter((file) => /\.(node|so|dll|dylib|exe)(\.|$)/.test(file))).toEqual([]);
});

it('proves one bug in the demo, and ranks the other in the top three with a real encoder', () => {
  const printed = run(
    'npm',
    ['run', '--silent', 'demo', '--', '--cache-dir', cacheDir, '--format', 'json'],
    packageFile(),
  );
  const [parking, result] = printed.split(/^(?=\{$)/m).map((text) => JSON.parse(text));
  expect(parking.suspects[0]).toMatchObject({ name: 'minutesBetween', proof: { passes: [0, 1] } });
  expect(result.stages).toMatchObject({ encoder: expect.any(String), llm: null });
  expect(topThree(result)).toContain(BUG);
});
