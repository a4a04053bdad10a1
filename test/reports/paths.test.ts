import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createPathResolver } from '../../src/reports/paths.js';
import { git } from '../../src/system/git.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from '../support/folders.js';

const CART = 'core/src/main/java/com/acme/Cart.java';
const WEB_CART = 'web/src/main/java/com/acme/Cart.java';
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));
const resolverFor = (files) => createPathResolver(openWorkspace(folderWith(files)));
const found = (path) => ({ kind: 'found', path });
const MISSING = { kind: 'missing' };

const MIXED = {
  ...empty(
    CART,
    'core/pom.xml',
    'api/pyproject.toml',
    'api/main.py',
    'api/src/shop/cart.py',
    'ui/my cart.ts',
    'index.js',
    'case.py',
    'mux.go',
    'testing/testing.go',
    'tools/gen/gen.go',
    'pkg/runtime/panic.go',
    'api/src/shop/_vendor/six.py',
  ),
  'core/src/main/java/com/acme/List.java': 'package com.acme;',
  'core/src/main/kotlin/pay/Fee.kt': '@file:JvmName("Fees")\npackage com.acme.`in`.pay\n',
  'go.mod': 'module example.com/shop/v2\n',
  'tools/go.mod': 'module example.com/tooling\n',
};

describe('spellings', () => {
  it.each([
    ['com/acme/Cart.java', CART],
    ['src/main/java/com/acme/Cart.java', CART],
    [`/home/runner/work/shop/shop/${CART}`, CART],
    [`D:\\a\\shop\\shop\\${CART.replaceAll('/', '\\')}`, CART],
    [`/_/${CART}`, CART],
    ['file:///C:/work/ui/my%20cart.ts?v=1', 'ui/my cart.ts'],
    ['../ui/./my cart.ts', 'ui/my cart.ts'],
    ['/app/main.py', 'api/main.py'],
    ['/usr/src/app/src/shop/cart.py', 'api/src/shop/cart.py'],
    ['.tox/py/lib/python3.12/site-packages/shop/cart.py', 'api/src/shop/cart.py'],
    ['com/acme/in/pay/Fee.kt', 'core/src/main/kotlin/pay/Fee.kt'],
    ['example.com/shop/v2/mux.go', 'mux.go'],
    ['example.com/tooling/gen/gen.go', 'tools/gen/gen.go'],
  ])('finds %s', async (reported, path) => {
    expect((await resolverFor(MIXED))(reported)).toEqual(found(path));
  });

  it.each([
    'java/util/List.java',
    'org/other/Fee.kt',
    '/work/shop/node_modules/left-pad/index.js',
    '/venv/lib/python3.12/site-packages/flask/main.py',
    '/venv/lib/python3.12/site-packages/six.py',
    '/usr/lib/python3.12/unittest/case.py',
    'C:\\hostedtoolcache\\windows\\Python\\3.12.1\\x64\\Lib\\unittest\\case.py',
    '/usr/local/go/src/testing/testing.go',
    '/opt/hostedtoolcache/go/1.23.1/x64/src/testing/testing.go',
    '/opt/conda/envs/ci/go/src/testing/testing.go',
    '/root/go/pkg/mod/github.com/gorilla/mux@v1.8.0/mux.go',
    'github.com/gorilla/mux/mux.go',
    'runtime/panic.go',
    'node:internal/index.js',
    '',
  ])("does not take the library's %s for a file of the workspace", async (reported) => {
    expect((await resolverFor(MIXED))(reported)).toEqual(MISSING);
  });

  it('gives only files of the workspace, whatever it is asked', async () => {
    const resolve = await resolverFor(MIXED);
    const segment = fc.oneof(fc.string(), fc.constantFrom('..', '', 'file:', 'C:', ...Object.keys(MIXED)));
    const path = fc.array(segment, { maxLength: 5 }).map((segments) => segments.join('/'));
    fc.assert(
      fc.property(path, fc.array(path, { maxLength: 2 }), path, (reported, roots, near) => {
        const resolution = resolve(reported, { roots, near });
        if (resolution.kind === 'found') expect(MIXED).toHaveProperty([resolution.path]);
      }),
    );
  });
});

describe('files of the same name', () => {
  const MODULES = {
    ...empty(CART, WEB_CART, 'pom.xml', 'core/pom.xml', 'all/pom.xml'),
    'web/pom.xml': '<parent><artifactId>shop</artifactId></parent><artifactId>storefront</artifactId>',
  };

  it.each([
    [{ near: 'web/target/site/jacoco/jacoco.xml' }, WEB_CART],
    [{ near: 'reports/linux/core/target/jacoco.xml' }, CART],
    [{ near: 'core/target/aggregate.xml', module: 'storefront' }, WEB_CART],
    [{ roots: ['--source', 'C:\\ci\\web\\src\\main\\java'] }, WEB_CART],
  ])('picks a module by %j', async (hints, path) => {
    expect((await resolverFor(MODULES))('com/acme/Cart.java', hints)).toEqual(found(path));
  });

  it.each([
    [{}],
    [{ near: 'all/target/jacoco.xml' }],
    [{ roots: ['/ci/core/src/main/java', '/ci/web/src/main/java'] }],
  ])('does not guess, given %j', async (hints) => {
    expect((await resolverFor(MODULES))('com/acme/Cart.java', hints)).toEqual({
      kind: 'ambiguous',
      paths: [CART, WEB_CART],
    });
  });

  it('reads a relative path from the module of the report', async () => {
    const resolve = await resolverFor(
      empty('src/index.ts', 'packages/a/package.json', 'packages/a/src/index.ts'),
    );
    expect(resolve('src/index.ts', { near: 'packages/a/coverage/lcov.info' })).toEqual(
      found('packages/a/src/index.ts'),
    );
    expect(resolve('src/index.ts', { near: 'coverage/lcov.info' })).toEqual(found('src/index.ts'));
  });

  it('tells the default package by the package line', async () => {
    const resolve = await resolverFor({ 'src/Main.java': '', 'src/demo/Main.java': 'package demo;' });
    expect(resolve('Main.java')).toEqual(found('src/Main.java'));
  });

  it('prefers a source to its copy in build output', async () => {
    const resolve = await resolverFor(empty('src/shop/cart.py', 'build/lib/shop/cart.py'));
    expect(resolve('shop/cart.py')).toEqual(found('src/shop/cart.py'));
    expect(resolve('/ci/build/lib/shop/cart.py')).toEqual(found('src/shop/cart.py'));
  });
});

describe('the edge of the workspace', () => {
  it('does not give a file outside, by path or by a committed link', async () => {
    const parent = folderWith({ 'secret.py': '', 'inside/a.py': '' });
    const root = join(parent, 'inside');
    symlinkSync(join(parent, 'secret.py'), join(root, 'link.py'));
    await git(root, ['init']);
    await git(root, ['add', '.']);
    const resolve = await createPathResolver(openWorkspace(root));
    for (const reported of ['../secret.py', join(parent, 'secret.py'), 'link.py'])
      expect(resolve(reported)).toEqual(MISSING);
    expect(resolve(join(root, 'a.py'))).toEqual(found('a.py'));
  });
});
