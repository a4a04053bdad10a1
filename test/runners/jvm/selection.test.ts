import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { projectsOf } from '../../../src/proof/plan.js';
import { createPathResolver } from '../../../src/reports/paths.js';
import { gradle } from '../../../src/runners/gradle/gradle.js';
import { includePatterns } from '../../../src/runners/jvm/packages.js';
import { maven } from '../../../src/runners/maven/maven.js';
import { openWorkspace } from '../../../src/system/workspace.js';
import { folderWith } from '../../support/folders.js';

const CART = 'src/test/java/shop/CartTest.java';
const FILES = { 'pom.xml': '', [CART]: 'package shop;', 'src/test/kotlin/shop/TillTest.kt': 'package shop' };

async function checkoutOf(files) {
  const workspace = openWorkspace(folderWith(files));
  return {
    workspace,
    files: new Set(await workspace.listFiles()),
    resolve: await createPathResolver(workspace),
  };
}

const reported = (fields) => ({
  name: 'adds',
  className: 'shop.CartTest',
  report: 'target/surefire-reports/a.xml',
  ...fields,
});
const source = (name, ...owners) => ({ path: CART, name, owners });
const filter = (className, method) => `shop.${className}#${method}+${method}[*]`;

describe('the Maven filter', () => {
  it.each([
    ['an invocation', { name: 'adds(int, String)[2]' }, [filter('CartTest', 'adds')]],
    ['a label', { name: 'it adds up', source: source('adds', 'CartTest') }, [filter('CartTest', 'adds')]],
    [
      'a labelled class',
      { className: 'A cart', source: source('adds', 'CartTest', 'Full') },
      [filter('CartTest$Full', 'adds')],
    ],
    [
      'a nested test under its outer class',
      { source: source('adds', 'CartTest', 'Full') },
      [filter('CartTest$Full', 'adds')],
    ],
    ['a class without its package', { className: 'CartTest' }, [filter('CartTest', 'adds')]],
    [
      'an inherited test',
      { source: { ...source('adds', 'Base'), path: 'Base.java' } },
      [filter('CartTest', 'adds')],
    ],
    [
      'a failed fixture',
      { source: source('setUp', 'CartTest') },
      [filter('CartTest', 'adds'), filter('CartTest', 'setUp')],
    ],
    [
      'a Kotlin sentence',
      { className: 'shop.TillTest', name: 'adds, then rounds()' },
      [filter('TillTest', 'adds*then*rounds')],
    ],
    ['a label with no source', { name: '[1] a' }, ['shop.CartTest']],
    ["a class's own failure", { name: '', source: source('setUpAll', 'CartTest') }, ['shop.CartTest']],
  ])('selects %s', async (_, fields, filters) => {
    expect(maven.select(reported(fields), await checkoutOf(FILES)).filters).toEqual(filters);
  });

  it('holds no syntax from the name, whatever the name', async () => {
    const checkout = await checkoutOf(FILES);
    fc.assert(
      fc.property(fc.string(), fc.constantFrom('shop.CartTest', 'shop.TillTest'), (name, className) => {
        const [only] = maven.select(reported({ name, className }), checkout).filters;
        expect(only).toMatch(/^shop\.\w+(#([\w$*]+)\+\2\[\*\])?$/);
      }),
    );
  });
});

describe('the project of a test', () => {
  it.each([
    ['the outermost pom that lists it', '<module>./java/</module>', '.'],
    ['its own build when no pom above lists it', '<!-- <module>java</module> -->', 'java'],
  ])('is %s', async (_, rootPom, project) => {
    const poms = { 'pom.xml': rootPom, 'java/pom.xml': '<module>app</module>', 'java/app/pom.xml': '' };
    const checkout = await checkoutOf({ ...poms, [`java/app/${CART}`]: 'package shop;' });
    expect(maven.select(reported({}), checkout).project).toBe(project);
  });

  it('belongs to the tool that wrote the report when there are build files of both', async () => {
    const checkout = await checkoutOf({ ...FILES, 'build.gradle.kts': '' });
    const failures = [
      reported({}),
      reported({ report: 'build/test-results/test/a.xml' }),
      reported({ className: 'tests.test_cart' }),
    ];
    const projects = projectsOf([failures.map((failure) => ({ failure }))], [maven, gradle], checkout);
    expect(
      projects.map(({ tool, batches }) => [tool.name, batches.flat().map(({ failure }) => failure)]),
    ).toEqual([
      ['maven', [failures[0]]],
      ['gradle', [failures[1]]],
    ]);
  });
});

describe("the agent's class patterns", () => {
  it('name each tree of packages once', () => {
    expect(includePatterns(new Set(['shop', 'shop.core', 'shopping.cart']))).toEqual([
      'shop.*',
      'shopping.cart.*',
    ]);
  });

  it('stay few in a large project', () => {
    const packages = Array.from({ length: 500 }, (_, index) => `com.shop.part${index}`);
    expect(includePatterns(new Set(packages))).toEqual(['com.shop.*']);
  });
});
