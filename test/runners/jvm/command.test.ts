import { describe, expect, it } from 'vitest';
import { splitWords } from '../../../src/config/command-line.js';
import { gradleOf } from '../../../src/runners/gradle/command.js';
import { gradle } from '../../../src/runners/gradle/gradle.js';
import { mavenOf, testArguments } from '../../../src/runners/maven/command.js';
import { maven } from '../../../src/runners/maven/maven.js';
import { withDependents } from '../../../src/runners/maven/reactor.js';
import { folderWith } from '../../support/folders.js';
import { runnerIn } from '../harness.js';

const pom = (artifact, rest = '') => `<project><artifactId>${artifact}</artifactId>${rest}</project>`;
const uses = (artifact) =>
  `<dependencies><dependency><artifactId>${artifact}</artifactId></dependency></dependencies>`;
const FILES = {
  'pom.xml': pom(
    'shop',
    `<modules><module>app</module></modules><dependencyManagement>${uses('core')}</dependencyManagement>`,
  ),
  'core/pom.xml': pom('core'),
  'app/pom.xml': pom('app', uses('core')),
  'web/pom.xml': pom('web', uses('app')),
  'app/src/test/java/shop/CartTest.java': 'package shop;',
  ...{ 'settings.gradle': '', 'app/build.gradle': '', 'ci/settings.xml': '', 'pom-ci.xml': '', mvnw: '' },
};
const cart = (name, className = 'shop.CartTest') => ({ className, name });

async function contextAfter(line, tool) {
  const { tree, sandbox, select } = await runnerIn(folderWith(FILES), tool);
  const watch = tool.watch({ workspace: tree.workspace, command: splitWords(line) });
  const { invocations = [] } = (await watch?.finish()) ?? {};
  const env = { FLAGS: '-B -Pci', DB: 'h2' };
  return { ...tree, select, sandbox, invocations, env, args: [], folder: sandbox.root, shared: '/shared' };
}

async function commandAfter(line, tool, commandOf) {
  const context = await contextAfter(line, tool);
  const { program, args, env } = commandOf('.', context);
  const variables = Object.entries(env).map((pair) => pair.join('='));
  return [...variables, program, ...args].join(' ').replaceAll(context.sandbox.root, 'COPY');
}

describe("the re-run of the user's Maven command", () => {
  it.each([
    ['make test', 'sh COPY/mvnw -B'],
    ['mvn clean install -Pci -D db=h2 -Dtest=Cart* -pl app -T 2 -o', 'mvn -B -Pci -Ddb=h2 -o'],
    [
      'mvn --settings=ci/settings.xml -f pom-ci.xml verify',
      'mvn -B --settings COPY/ci/settings.xml -f pom-ci.xml',
    ],
    [
      'cd app && ../mvnw -s ../ci/settings.xml test | tee -s log',
      'sh COPY/mvnw -B --settings COPY/ci/settings.xml',
    ],
    ['mvn test -Pci; mvn package -DskipTests -Prelease', 'mvn -B -Pci'],
    ['sh -c "TZ=UTC mvn $FLAGS -Ddb=${DB} test"', 'TZ=UTC mvn -B -Pci -Ddb=h2'],
  ])('after `%s` is `%s`', async (line, expected) => {
    expect(await commandAfter(line, maven, mavenOf)).toBe(expected);
  });

  it("builds only the tests' modules, and names each class once and with no `$`", async () => {
    const context = await contextAfter('mvn test', maven);
    const tests = [cart('a'), cart('', 'shop.CartTest$Full'), cart('b')].map(context.select);
    const args = testArguments(tests, context);
    expect(args.join(' ')).toContain('-pl app -am');
    expect(args).toContain('-Dtest=shop.CartTest#a+a[*]+b+b[*],shop.CartTest?Full');
    expect(testArguments(tests, { ...context, whole: true }).join(' ')).not.toContain('-Dtest=');
  });

  it('knows which modules a change can reach', async () => {
    const context = await contextAfter('mvn test', maven);
    expect(withDependents('core', context)).toEqual(['core', 'app', 'web']);
    expect(withDependents('web', context)).toEqual(['web']);
  });
});

it("keeps the properties and exclusions of the user's Gradle command, but not its tasks", async () => {
  const line = 'gradle check --tests Cart --no-daemon --scan -Pdb=h2 -x lint -I ci/settings.xml --offline';
  expect(await commandAfter(line, gradle, gradleOf)).toMatch(
    /^gradle -Pdb=h2 --exclude-task lint --init-script COPY\/ci\/settings.xml --offline --daemon /,
  );
});

it.each([
  [
    maven,
    'adds(int)[2]',
    'sh ./mvnw -pl app -am test -Dtest=shop.CartTest#adds -Dsurefire.failIfNoSpecifiedTests=false',
  ],
  [gradle, 'adds()', 'gradle -p app test --tests shop.CartTest.adds'],
  [gradle, 'adds[0]', 'gradle -p app test --tests shop.CartTest.adds --tests shop.CartTest.adds[*]'],
])('tells how to run one test alone (%#)', async (tool, name, expected) => {
  const context = await contextAfter('', tool);
  expect(tool.reproduce(context.select(cart(name)), context).join(' ')).toBe(expected);
});

it.each([
  ['mvn verify', 'mvn'],
  ['./mvnw verify', 'sh'],
])('reproduces a test of `%s` with the same launcher', async (line, program) => {
  const context = await contextAfter(line, maven);
  expect(maven.reproduce(context.select(cart('adds')), context, context.invocations)[0]).toBe(program);
});
