// Plain JavaScript, so that it runs in a fresh clone with nothing installed. Its arguments go to both runs of farloc.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const flags = process.argv.slice(2);

function farloc(title, cwd, args) {
  process.stderr.write(`\n# ${title}\n\n`);
  return spawnSync(process.execPath, [join(root, 'dist/cli/index.js'), ...args], {
    cwd,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
}

const parking = mkdtempSync(join(tmpdir(), 'farloc-demo-'));
try {
  const settings = ['user.name=demo', 'user.email=demo@example.com', 'commit.gpgsign=false'].flatMap(
    (one) => ['-c', one],
  );
  const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: parking });
  cpSync(join(root, 'examples/node-parking'), parking, { recursive: true });
  git('init', '--quiet', '--initial-branch', 'main');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Charge for parking');
  git('apply', 'tidy-up.patch');
  const command = [process.execPath, '--test', '--test-reporter=dot'];
  farloc('A tidy-up of five functions turns two tests red', parking, [
    'run',
    '--encoder',
    'none',
    ...flags,
    '--',
    ...command,
  ]);
} finally {
  rmSync(parking, { recursive: true, force: true });
}

const reports = ['--test-reports', 'reports/TEST-*.xml', '--coverage-reports', 'reports/jacoco.xml'];
const { status } = farloc('An old bug in a Maven project, ranked from its reports alone', root, [
  'locate',
  'examples/maven-shop',
  ...reports,
  ...flags,
]);
process.exitCode = status ?? 1;
