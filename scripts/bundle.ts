import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { languages } from '../src/code/languages/index.js';
import { PARSER_RUNTIME } from '../src/code/parser.js';
import { packageFile } from '../src/system/package-files.js';
import { libraryTypes } from './library-types.js';
import { licencesOf } from './licences.js';
import { writeRuntimeLock } from './runtime-lock.js';

const ENTRIES = ['action', 'cli', 'library'];
const NCC_FLAGS = [
  '--transpile-only',
  '--no-cache',
  '--quiet',
  '--target',
  'es2022',
  '--license',
  'licenses.txt',
];

const require = createRequire(import.meta.url);
const { values, positionals } = parseArgs({ options: { out: { type: 'string' } }, allowPositionals: true });
const dist = resolve(values.out ?? packageFile('dist'));

function emptied(name: string): string {
  const folder = join(dist, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

async function bundle(entry: string): Promise<void> {
  const out = emptied(entry);
  const ncc = require.resolve('@vercel/ncc/dist/ncc/cli.js');
  const args = [ncc, 'build', `src/${entry}.ts`, '--out', out, ...NCC_FLAGS];
  execFileSync(process.execPath, args, { cwd: packageFile(), stdio: 'inherit' });
  if (entry === 'library') writeFileSync(join(out, 'index.d.ts'), await libraryTypes());
}

function copyWasm(): void {
  const out = emptied('wasm');
  const specifiers = [PARSER_RUNTIME, ...languages.flatMap((language) => Object.values(language.grammars))];
  for (const specifier of specifiers)
    copyFileSync(require.resolve(specifier), join(out, basename(specifier)));
  writeFileSync(join(out, 'licenses.txt'), licencesOf(specifiers));
}

function copyHooks(): void {
  const out = emptied('hooks');
  for (const tool of readdirSync(packageFile('src', 'runners'))) {
    const hooks = packageFile('src', 'runners', tool, 'hooks');
    if (existsSync(hooks))
      cpSync(hooks, join(out, tool), { recursive: true, filter: (path) => !path.endsWith('__pycache__') });
  }
}

for (const entry of positionals.length > 0 ? positionals : ENTRIES) await bundle(entry);
copyWasm();
copyHooks();
writeRuntimeLock(emptied('runtime'));
