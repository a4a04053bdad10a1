import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { languages } from '../src/code/languages/index.js';
import { PARSER_RUNTIME } from '../src/code/parser.js';
import { packageFile } from '../src/system/package-files.js';
import { writeRuntimeLock } from './runtime-lock.js';

const require = createRequire(import.meta.url);
const { values, positionals } = parseArgs({ options: { out: { type: 'string' } }, allowPositionals: true });
const dist = resolve(values.out ?? packageFile('dist'));

function bundle(entry: string): void {
  const flags = [
    '--transpile-only',
    '--no-cache',
    '--quiet',
    '--target',
    'es2022',
    '--license',
    'licenses.txt',
  ];
  const ncc = require.resolve('@vercel/ncc/dist/ncc/cli.js');
  rmSync(join(dist, entry), { recursive: true, force: true });
  execFileSync(process.execPath, [ncc, 'build', `src/${entry}.ts`, '--out', join(dist, entry), ...flags], {
    cwd: packageFile(),
    stdio: 'inherit',
  });
}

function copyWasm(): void {
  const grammars = languages.flatMap((language) => Object.values(language.grammars));
  rmSync(join(dist, 'wasm'), { recursive: true, force: true });
  mkdirSync(join(dist, 'wasm'), { recursive: true });
  for (const specifier of new Set([PARSER_RUNTIME, ...grammars])) {
    copyFileSync(require.resolve(specifier), join(dist, 'wasm', basename(specifier)));
  }
}

(positionals.length > 0 ? positionals : ['action', 'cli']).forEach(bundle);
copyWasm();
writeRuntimeLock(join(dist, 'runtime'));
