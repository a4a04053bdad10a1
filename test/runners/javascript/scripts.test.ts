import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchByContent } from '../../../src/runners/javascript/by-content.js';
import { nodeOptions } from '../../../src/runners/javascript/launch.js';
import { commandsOf } from '../../../src/runners/javascript/scripts.js';
import { jest } from '../../../src/runners/jest/jest.js';
import { folderWith } from '../../support/folders.js';
import { runnerIn } from '../harness.js';

const lastOf = (test, more = {}) => commandsOf('test', { scripts: { test, ...more } }, { HOME: '/h' }).at(-1);

describe("a package's script", () => {
  it.each([
    ['TZ=UTC jest --ci', ['jest', '--ci'], { TZ: 'UTC' }],
    ['cross-env NODE_OPTIONS="--a --b" jest', ['cross-env', 'jest'], { NODE_OPTIONS: '--a --b' }],
    ["eslint . && A=1 tsc; mocha 'test/**/*.js' > log 2>&1", ['mocha', 'test/**/*.js'], {}],
    ['export A=$HOME/x && B=${NONE:-y} jest --dir=$A', ['jest', '--dir=/h/x'], { A: '/h/x', B: 'y' }],
    ['A=1 nyc npm run -s unit -- --bail', ['mocha', '--bail'], { A: '1', B: '2' }],
    ['yarn unit --bail', ['mocha', '--bail'], { B: '2' }],
    ['mocha --reporter-option output=x.xml', ['mocha', '--reporter-option', 'output=x.xml'], {}],
  ])('%s', (script, words, env) => {
    expect(lastOf(script, { unit: 'B=2 mocha' })).toEqual({ script: 'test', words, env });
  });

  it('may call itself', () => {
    expect(lastOf('npm test').words).toEqual(['npm', 'test']);
  });

  it('keeps any quoted words and values whole', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab */.-{}(é'), minLength: 1 });
    const survives = fc.property(text, fc.array(text), fc.constantFrom('"', "'"), (value, words, quote) => {
      const script = `lint && A=${quote}${value}${quote} jest ${words.map((it) => quote + it + quote).join(' ')}`;
      expect(lastOf(script)).toMatchObject({ words: ['jest', ...words], env: { A: value } });
    });
    fc.assert(survives, { seed: 1 });
  });

  it("gives Node's options without the files", () => {
    expect(nodeOptions(['c8', 'tsx', '-r', './a.js', '--test', 'b.ts'])).toEqual([
      '--import',
      'tsx',
      '-r',
      './a.js',
      '--test',
    ]);
  });

  it("is the one that fits the test's folder, and not one that watches", async () => {
    const scripts = { dev: 'jest --watch -c dev.js', test: 'jest', 'test:e2e': 'TZ=UTC jest -c e2e.js' };
    const root = folderWith({
      'package.json': JSON.stringify({ scripts }),
      'e2e/a.test.js': '',
      'b.test.js': '',
    });
    const { select, tree } = await runnerIn(root, jest);
    const command = (file) =>
      jest.reproduce(select({ className: '', name: 'pays $1', file }), tree).join(' ');
    expect(command('e2e/a.test.js')).toBe(
      'env TZ=UTC npx jest -c e2e.js --runTestsByPath ./e2e/a.test.js --testNamePattern=pays \\$1$',
    );
    expect(command('b.test.js')).toMatch(/^npx jest --runTestsByPath/);
  });
});

it('finds the source of output without types, in a bundle of files that share lines', () => {
  const body = (name) =>
    `  if (value < 0) {\n    return fallback(value, 0);\n  }\n  return ${name}Of(value) + 1;\n}\n`;
  const source = (name) =>
    `// About ${name}.\nexport function ${name}(value: number): number {\n${body(name)}`;
  const match = matchByContent(new Map(['net', 'gross'].map((name) => [`${name}.ts`, source(name)])));
  const places = match(['gross', 'net'].map((name) => `function ${name}(value) {\n${body(name)}`).join(''));
  expect([3, 5, 9, 11].map((line) => places.get(line))).toEqual([
    { file: 'gross.ts', line: 4 },
    { file: 'gross.ts', line: 6 },
    { file: 'net.ts', line: 4 },
    { file: 'net.ts', line: 6 },
  ]);
});
