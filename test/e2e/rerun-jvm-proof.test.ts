import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import { repositoryWith } from '../support/git.js';
import { edited, firstRun, FIXTURE, LIMITS, PRICES, SHORT_RUN } from './rerun-jvm.js';

const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');

function farlocRun(root, command) {
  const args = [
    CLI,
    'run',
    '--encoder',
    'none',
    '--format',
    'json',
    '--rerun-timeout',
    '3000',
    '--',
    ...command,
  ];
  const { status, stdout } = spawnSync(process.execPath, args, {
    cwd: root,
    env: { ...process.env, ...SHORT_RUN },
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  return { status, result: JSON.parse(stdout) };
}

const changedLines = ({ patch }) =>
  patch
    .split('\n')
    .filter((line) => /^[-+] /.test(line))
    .map((line) => line.replace(/ +/, ' '));

it("proves that a constant inlined from another Maven module is the cause, with the command's profile and a stale target", async () => {
  const { root, git, commit } = repositoryWith({ '.gitignore': 'target\n' });
  cpSync(FIXTURE, root, { recursive: true, filter: (path) => !/gradle(\.properties)?$/.test(path) });
  const profile =
    '<profiles><profile><id>ci</id><modules><module>stock</module></modules></profile></profiles>';
  const pom = edited('pom.xml', '<module>stock</module>', '')['pom.xml'].replace(
    '<build>',
    `${profile}<build>`,
  );
  commit({ 'pom.xml': pom, ...edited(PRICES, 'price / 2', 'price / 2 + 1') });
  const command = ['mvn', '-B', '-Pci', '-pl', 'stock', '-am', 'test'];
  // The base's classes, as a cache would have restored them.
  await firstRun(root, 'mvn', command.slice(1));
  git('switch', '--quiet', '--create', 'feature');
  const prices = readFileSync(join(root, PRICES), 'utf8').replace('rows * 4', '4 * rows');
  commit({ [PRICES]: prices, ...edited(LIMITS, '= 10', '= 11') });

  const { status, result } = farlocRun(root, command);

  expect(status).toBe(1);
  expect(result).toMatchObject({
    outcome: 'proved',
    warnings: [],
    failures: [{ name: 'holdsTen', onBase: 'passes' }],
  });
  expect(changedLines(result.suspects[0].proof)).toEqual([
    '- public static final int MAX_ITEMS = 11;',
    '+ public static final int MAX_ITEMS = 10;',
  ]);
  const { folder, args } = result.failures[0].reproduce;
  const alone = spawnSync(args[0], args.slice(1), { cwd: join(root, folder), encoding: 'utf8' });
  expect(alone.stdout).toContain('Tests run: 1, Failures: 1');
});

const KOTLIN_BUILD = {
  '.gitignore': 'build\n.gradle\n.kotlin\n',
  'gradle.properties': 'kotlin.compiler.execution.strategy=in-process\n',
  'settings.gradle': 'pluginManagement { repositories { mavenCentral() } }\n',
  'build.gradle': `plugins { id 'org.jetbrains.kotlin.jvm' version '2.2.20' }
repositories { mavenCentral() }
dependencies { testImplementation 'junit:junit:4.13.2' }
`,
  'src/test/kotlin/FaresTest.kt': `package bus

import org.junit.Assert.assertEquals
import org.junit.Test

class FaresTest {
    @Test
    fun \`a child pays half, at most\`() = assertEquals(5, fare(age = 9) { 10 })
}
`,
};
const FARES = `package bus

fun isChild(age: Int): Boolean {
    return age < 16
}

inline fun fare(age: Int, full: () -> Int): Int {
    return if (isChild(age)) full() / 2 else full()
}
`;

it('proves a cause in an inline Kotlin function with Gradle', () => {
  const { root, git, commit } = repositoryWith({ ...KOTLIN_BUILD, 'src/main/kotlin/Fares.kt': FARES });
  git('switch', '--quiet', '--create', 'feature');
  commit({ 'src/main/kotlin/Fares.kt': FARES.replace('< 16', '<= 15').replace('/ 2', '/ 3') });

  const { status, result } = farlocRun(root, ['gradle', '--no-daemon', 'check']);

  expect(status).toBe(1);
  expect(result).toMatchObject({ outcome: 'proved', warnings: [], failures: [{ onBase: 'passes' }] });
  expect(changedLines(result.suspects[0].proof)).toEqual([
    '- return if (isChild(age)) full() / 3 else full()',
    '+ return if (isChild(age)) full() / 2 else full()',
  ]);
});
