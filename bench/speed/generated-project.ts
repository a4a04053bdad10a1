import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const METHODS_PER_FILE = 20;
const LINES_PER_METHOD = 6;
const VERBS = ['get', 'load', 'parse', 'check', 'merge', 'format', 'apply', 'find', 'build', 'close'];
const NOUNS = [
  'Order',
  'Price',
  'Route',
  'Token',
  'Limit',
  'Batch',
  'Entry',
  'Range',
  'Owner',
  'State',
  'Total',
];

export interface Shape {
  files: number;
  failures: number;
  /** Captured output, shared among the failures. */
  outputBytes?: number;
  /** The coverage report repeats its classes, as merged shards do, until it is this large. */
  coverageBytes?: number;
}

/** A Maven-like project in which every method ran. Names recur between classes, as they do in real code. */
export function generateProject(root: string, shape: Shape): void {
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
    return (more: string) => appendFileSync(join(root, path), more);
  };
  const files = [...Array(shape.files).keys()];
  for (const file of files) write(`src/main/java/${pathOf(file)}`, classOf(file, shape.files));

  const addTests = write('target/surefire-reports/TEST-all.xml', '<testsuite name="all">');
  const output = 'INFO a line that the test logged\n'.repeat((shape.outputBytes ?? 0) / shape.failures / 33);
  for (let failure = 0; failure < shape.failures; failure++) {
    const file = failure % Math.min(shape.files, 250);
    if (failure === file) write(`src/test/java/${pathOf(file, 'Test')}`, testOf(file));
    addTests(failureOf(file, failure, output));
  }
  addTests('</testsuite>');

  const addCoverage = write('coverage.xml', '<coverage><packages><package><classes>');
  const classes = files.map(coverageOf).join('');
  for (let size = 0; size <= (shape.coverageBytes ?? 0); size += classes.length) addCoverage(classes);
  addCoverage('</classes></package></packages></coverage>');
}

const packageOf = (file: number) => `part${file % 100}`;
const classNameOf = (file: number) => `${NOUNS[file % NOUNS.length] ?? ''}Service${file}`;
const pathOf = (file: number, suffix = '') => `${packageOf(file)}/${classNameOf(file)}${suffix}.java`;

function methodNameOf(file: number, method: number): string {
  const noun = NOUNS[(file + method * 7) % NOUNS.length] ?? '';
  return `${VERBS[method % VERBS.length] ?? ''}${noun}${method < VERBS.length ? '' : `For${file % 500}`}`;
}

function classOf(file: number, files: number): string {
  const methods = Array.from({ length: METHODS_PER_FILE }, (_, method) => {
    const other = (file * 31 + method * 17 + 1) % files;
    return `  int ${methodNameOf(file, method)}(${classNameOf(other)} other, int amount) {
    if (amount > ${method}) throw new IllegalStateException("amount ${file} is too large");
    int partial = other.${methodNameOf(other, (method + 3) % METHODS_PER_FILE)}(null, amount - 1);
    for (int step = 0; step < partial; step++) amount += step * ${file};
    return ${methodNameOf(file, (method + 1) % METHODS_PER_FILE)}(other, amount + partial);
  }`;
  });
  return `package ${packageOf(file)};\nclass ${classNameOf(file)} {\n${methods.join('\n')}\n}\n`;
}

function testOf(file: number): string {
  const call = `new ${classNameOf(file)}().${methodNameOf(file, 0)}(null, 1)`;
  return `package ${packageOf(file)};\nclass ${classNameOf(file)}Test {\n  void works() {\n    assertEquals(1, ${call});\n  }\n}\n`;
}

function failureOf(file: number, number: number, output: string): string {
  const className = `${packageOf(file)}.${classNameOf(file)}Test`;
  const trace = `AssertionError: not 1\n\tat ${className}.works(${classNameOf(file)}Test.java:4)`;
  const failure = `<failure type="AssertionError" message="not 1">${trace}</failure>`;
  return `<testcase classname="${className}" name="works[${number}]">${failure}<system-out>${output}</system-out></testcase>`;
}

function coverageOf(file: number): string {
  const lines = Array.from(
    { length: METHODS_PER_FILE * LINES_PER_METHOD },
    (_, line) => `<line number="${line + 3}" hits="1"/>`,
  );
  return `<class filename="${pathOf(file)}"><lines>${lines.join('')}</lines></class>`;
}
