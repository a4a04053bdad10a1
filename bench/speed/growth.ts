import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { markdownTable } from '../table.js';
import { timedLocate } from './timed.js';

const TESTS_PER_FILE = 5;

type Files = Record<string, string>;
type Failure = [className: string, name: string, trace: string];

interface Kind {
  size: number;
  files(size: number): Files;
  flags?: string[];
}

const KINDS: Record<string, Kind> = {
  'Functions on one line': {
    size: 200,
    files: (size) =>
      withCart({ 'app.js': repeat(size, (i) => `function f${i}(a){return a>${i}?g${i}(a):"s${i}"}`) }),
    // Or it would be skipped as minified.
    flags: ['--include', 'app.js'],
  },
  'New functions in a diff': {
    size: 2000,
    files(size) {
      const source = repeat(size, (i) => `function f${i}(a) {\n  return a + ${i};\n}\n`);
      const added = source.replace(/^(?=.)/gm, '+');
      return withCart({
        'api.js': source,
        'change.diff': `--- /dev/null\n+++ b/api.js\n@@ -0,0 +1,${3 * size} @@\n${added}`,
      });
    },
    flags: ['--diff', 'change.diff'],
  },
  'Nested functions': {
    size: 500,
    files: (size) => withCart({ 'app.js': repeat(size, (i) => `function f${i}() {\n`) + '}\n'.repeat(size) }),
  },
  'Unrelated Jest failures': { size: 500, files: (size) => failingSuite(size, jestFile) },
  'Unrelated Go failures': {
    size: 500,
    files: (size) => ({ 'go.mod': 'module example.com/m\n', ...failingSuite(size, goPackage) }),
  },
};

/** Ten times the input should cost at most eleven times the CPU time. */
export function growthTable(): string {
  const rows = Object.entries(KINDS).map(([title, kind]) => {
    const [small, large] = [cpuSecondsOf(kind, kind.size), cpuSecondsOf(kind, 10 * kind.size)];
    return [title, String(kind.size), small.toFixed(1), large.toFixed(1), (large / small).toFixed(1)];
  });
  return markdownTable(['Input', 'Size', 'CPU seconds', 'At ten times the size', 'Ratio'], rows);
}

function cpuSecondsOf(kind: Kind, size: number): number {
  const root = mkdtempSync(join(tmpdir(), 'farloc-bench-'));
  try {
    for (const [path, text] of Object.entries(kind.files(size))) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    return timedLocate(root, ['--encoder', 'none', ...(kind.flags ?? [])]).cpuSeconds;
  } finally {
    rmSync(root, { recursive: true });
  }
}

function repeat(count: number, piece: (position: number) => string): string {
  return Array.from({ length: count }, (_, position) => piece(position)).join('');
}

function reportOf(failures: readonly Failure[]): Files {
  const cases = failures.map(
    ([className, name, trace]) =>
      `<testcase classname="${className}" name="${name}"><failure>${trace}</failure></testcase>`,
  );
  return { 'junit.xml': `<testsuite>${cases.join('')}</testsuite>` };
}

/** One failing test beside the files that grow. */
function withCart(files: Files): Files {
  return {
    'cart.js': 'export function total(a, b) {\n  return a - b;\n}\n',
    'cart.test.js': "it('adds', () => {\n  expect(total(1, 2)).toBe(3);\n});\n",
    ...reportOf([['cart.test.js', 'adds', 'Error: expected 3\n    at cart.test.js:2:3']]),
    ...files,
  };
}

interface Part {
  files: Files;
  failure: (test: number) => Failure;
}

function failingSuite(failures: number, partOf: (file: number) => Part): Files {
  const parts = Array.from({ length: failures / TESTS_PER_FILE }, (_, file) => partOf(file));
  return {
    ...Object.fromEntries(parts.flatMap(({ files }) => Object.entries(files))),
    ...reportOf(
      parts.flatMap(({ failure }) => Array.from({ length: TESTS_PER_FILE }, (_, test) => failure(test))),
    ),
  };
}

function jestFile(file: number): Part {
  return {
    files: {
      [`src/c${file}.js`]: repeat(
        TESTS_PER_FILE,
        (i) => `export function m${file}x${i}() { return ${i}; }\n`,
      ),
      [`src/c${file}.test.js`]: repeat(
        TESTS_PER_FILE,
        (i) => `it('does ${file} ${i}', () => { m${file}x${i}(); });\n`,
      ),
    },
    failure: (i) => [
      ` does ${file} ${i}`,
      ` does ${file} ${i}`,
      `Error: bad\n    at m${file}x${i} (/ci/src/c${file}.js:${i + 1}:2)\n    at Object.x (/ci/src/c${file}.test.js:${i + 1}:2)`,
    ],
  };
}

function goPackage(file: number): Part {
  return {
    files: {
      [`p${file}/c${file}.go`]: `package p\n${repeat(TESTS_PER_FILE, (i) => `func M${file}x${i}() int { return ${i} }\n`)}`,
      [`p${file}/c${file}_test.go`]: `package p\n${repeat(TESTS_PER_FILE, (i) => `func TestM${i}(t *testing.T) { M${file}x${i}() }\n`)}`,
    },
    failure: (i) => [
      `example.com/m/p${file}`,
      `TestM${i}`,
      `=== RUN TestM${i}\n    c${file}_test.go:${i + 2}: bad ${file}\n--- FAIL`,
    ],
  };
}
