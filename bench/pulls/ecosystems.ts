import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import { benchFolder } from '../cases.js';
import type { Ecosystem, Package } from './packages.js';
import { pomOf } from './pom.js';
import type { Tree } from './tree.js';

const BUILD_BACKENDS = [
  'setuptools',
  'wheel',
  'setuptools_scm',
  'flit_core',
  'hatchling',
  'hatch-vcs',
  'poetry-core',
  'pdm-backend',
];
/** These runs are too short for the optimising compiler and the parallel collector to pay. */
export const QUICK_JVM = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC';

/** How one ecosystem's packages are fetched, set up and tested. */
interface Toolchain {
  /** Unpacks a release into the empty `folder`. */
  fetch(subject: Package, version: string, folder: string): Promise<void>;
  /** The files that stand in for the package's own test set-up, which calls linters and uploads coverage. */
  setUp(subject: Package, release: Tree): Record<string, string>;
  /** Gives a workspace the package's dependencies, which all its cases share. */
  link(subject: Package, workspace: string): Promise<void>;
  /** As a user would give it to `farloc run`. */
  command: string[];
  /** The same, writing JUnit XML and, if asked, coverage. */
  reporting(subject: Package, withCoverage: boolean): Promise<string[]>;
  /** The processor seconds after which a run is taken to loop. */
  cpuLimit: number;
}

/** The folder, which `fill` fills the first time. */
export async function cachedFolder(
  segments: string[],
  fill: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = join(benchFolder('pulls'), ...segments);
  if (existsSync(`${folder}.done`)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await fill(folder);
  writeFileSync(`${folder}.done`, '');
  return folder;
}

async function unpackArchiveIn(folder: string): Promise<void> {
  const [archive = ''] = readdirSync(folder);
  await execa('tar', ['-xzf', archive, '--strip-components=1'], { cwd: folder });
  rmSync(join(folder, archive));
}

function pythonTools(): Promise<string> {
  return cachedFolder(['tools', 'pip'], async (folder) => {
    await execa('python3', ['-m', 'venv', folder]);
    await execa(join(folder, 'bin', 'pip'), ['install', '--upgrade', ...BUILD_BACKENDS]);
  });
}

async function pipInstall(segments: string[], requirements: string[]): Promise<string> {
  const pip = join(await pythonTools(), 'bin', 'pip');
  return cachedFolder(segments, async (folder) => {
    if (requirements.length > 0) await execa(pip, ['install', '--target', folder, ...requirements]);
  });
}

const pypi: Toolchain = {
  async fetch({ name }, version, folder) {
    const sourceOnly = ['--no-deps', '--no-binary', name, '--no-build-isolation'];
    await execa(join(await pythonTools(), 'bin', 'pip'), ['download', ...sourceOnly, `${name}==${version}`], {
      cwd: folder,
    });
    await unpackArchiveIn(folder);
  },
  setUp: ({ tests = 'tests' }) => ({ 'pytest.ini': `[pytest]\ntestpaths = ${tests}\n` }),
  // The workspace gets an environment of its own, in which it is installed as editable.
  async link({ name, needs = [] }, workspace) {
    const shared = [
      await pipInstall(['tools', 'pytest'], ['pytest==8.3.5']),
      await pipInstall(['needs', name], needs),
    ];
    const venv = join(workspace, '.venv');
    await execa(join(await pythonTools(), 'bin', 'python'), ['-m', 'venv', '--without-pip', venv]);
    const [python = ''] = readdirSync(join(venv, 'lib'));
    const site = join(venv, 'lib', python, 'site-packages');
    const sources = join(workspace, existsSync(join(workspace, 'src')) ? 'src' : '');
    writeFileSync(join(site, 'dependencies.pth'), `${shared.join('\n')}\n`);
    writeFileSync(join(site, `__editable__.${name}.pth`), `${sources}\n`);
  },
  command: ['.venv/bin/python', '-m', 'pytest'],
  async reporting(_, withCoverage) {
    if (!withCoverage) return [...this.command, '--junitxml=junit.xml'];
    const coverage = `PYTHONPATH="$0" .venv/bin/python -m coverage`;
    const script = `${coverage} run --rcfile=/dev/null --source=. -m pytest --junitxml=junit.xml && ${coverage} lcov -i --rcfile=/dev/null -o lcov.info`;
    return ['sh', '-c', script, await pipInstall(['tools', 'coverage'], ['coverage==7.6.10'])];
  },
  cpuLimit: 12,
};

const go: Toolchain = {
  async fetch({ coordinate }, version, folder) {
    const { stdout } = await execa('go', ['mod', 'download', '-json', `${coordinate ?? ''}@${version}`], {
      cwd: folder,
    });
    cpSync(z.object({ Dir: z.string() }).parse(JSON.parse(stdout)).Dir, folder, { recursive: true });
    await execa('chmod', ['-R', 'u+w', folder]);
  },
  setUp: ({ coordinate }, release) => ({
    ...(!release.has('go.mod') && { 'go.mod': `module ${coordinate ?? ''}\n\ngo 1.13\n` }),
  }),
  link: () => Promise.resolve(),
  command: ['go', 'test', './...'],
  async reporting(_, withCoverage) {
    const bin = await cachedFolder(['tools', 'bin'], (GOBIN) =>
      execa('go', ['install', 'gotest.tools/gotestsum@v1.13.0'], { env: { GOBIN } }),
    );
    const flags = withCoverage ? ['-coverprofile=coverage.out'] : [];
    return [join(bin, 'gotestsum'), '--junitfile', 'junit.xml', '--', ...flags, './...'];
  },
  cpuLimit: 12,
};

const maven: Toolchain = {
  async fetch({ coordinate }, version, folder) {
    for (const [classifier, scope] of [
      ['sources', 'main'],
      ['test-sources', 'test'],
    ] as const) {
      const sources = join(folder, 'src', scope, 'java');
      const artifact = `-Dartifact=${coordinate ?? ''}:${version}:jar:${classifier}`;
      await execa(
        'mvn',
        [
          '-B',
          'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy',
          artifact,
          `-DoutputDirectory=${sources}`,
        ],
        { cwd: folder, env: { MAVEN_OPTS: QUICK_JVM } },
      );
      const [jar = ''] = readdirSync(sources);
      await execa('jar', ['xf', jar], { cwd: sources });
      const packaging = readdirSync(join(sources, 'META-INF')).filter((name) => name !== 'services');
      for (const name of [jar, ...packaging.map((one) => join('META-INF', one))])
        rmSync(join(sources, name), { recursive: true });
      moveResources(sources, join(folder, 'src', scope, 'resources'));
    }
  },
  setUp: (subject) => ({ 'pom.xml': pomOf(subject, QUICK_JVM), '.mvn/jvm.config': `${QUICK_JVM}\n` }),
  link: () => Promise.resolve(),
  command: ['mvn', '-B', 'test'],
  reporting(_, withCoverage) {
    const jacoco = 'org.jacoco:jacoco-maven-plugin:0.8.14';
    return Promise.resolve(
      withCoverage ? ['mvn', '-B', `${jacoco}:prepare-agent`, 'test', `${jacoco}:report`] : this.command,
    );
  },
  cpuLimit: 30,
};

/** A sources jar mixes code and resources. */
function moveResources(sources: string, resources: string): void {
  for (const entry of readdirSync(sources, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || entry.name.endsWith('.java')) continue;
    const folder = entry.parentPath.replace(sources, resources);
    mkdirSync(folder, { recursive: true });
    renameSync(join(entry.parentPath, entry.name), join(folder, entry.name));
  }
}

function npmInstall(segments: string[], specifiers: string[]): Promise<string> {
  return cachedFolder(segments, (folder) =>
    execa('npm', ['install', '--prefix', folder, '--no-audit', '--ignore-scripts', ...specifiers]),
  );
}

const NPM_REPORTERS: Record<string, { report: string[]; coverage?: string[] }> = {
  vitest: {
    report: ['--reporter=default', '--reporter=junit', '--outputFile=junit.xml'],
    coverage: ['--coverage', '--coverage.reporter=lcovonly'],
  },
  jest: {
    report: ['--reporters=default', '--reporters=jest-junit'],
    coverage: ['--coverage', '--coverageReporters=lcovonly', '--coverageThreshold={}'],
  },
  mocha: { report: ['--reporter=xunit', '--reporter-option=output=junit.xml'] },
};

const npm: Toolchain = {
  async fetch({ name, coordinate = name }, version, folder) {
    await execa('npm', ['pack', `${coordinate}@${version}`], { cwd: folder });
    await unpackArchiveIn(folder);
  },
  setUp({ tests, needs = [] }, release) {
    const manifest = z.looseObject({}).parse(JSON.parse(String(release.get('package.json'))));
    const devDependencies = Object.fromEntries(needs.map((need) => need.split(/(?!^)@/) as [string, string]));
    return {
      'package.json': `${JSON.stringify({ ...manifest, scripts: { test: tests }, devDependencies }, null, 2)}\n`,
    };
  },
  async link({ name, needs = [] }, workspace) {
    symlinkSync(
      join(await npmInstall(['needs', name], needs), 'node_modules'),
      join(workspace, 'node_modules'),
    );
  },
  command: ['npm', 'test'],
  async reporting({ tests = '' }, withCoverage) {
    const { report = [], coverage } =
      NPM_REPORTERS[tests.split(' ').find((word) => word in NPM_REPORTERS) ?? ''] ?? {};
    const command = [...this.command, '--', ...report];
    if (!withCoverage) return command;
    if (coverage) return [...command, ...coverage];
    return [
      join(await npmInstall(['tools', 'c8'], ['c8@10.1.3']), 'node_modules', '.bin', 'c8'),
      '--reporter=lcovonly',
      ...command,
    ];
  },
  cpuLimit: 12,
};

export const toolchains: Record<Ecosystem, Toolchain> = { pypi, go, maven, npm };
