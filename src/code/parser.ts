import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { Language as Grammar, Parser } from 'web-tree-sitter';
import { isBundled, packageFile } from '../system/package-files.js';

export const PARSER_RUNTIME = 'web-tree-sitter/web-tree-sitter.wasm';

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** The parser for a WASM grammar, loaded on first use. */
export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function loadParser(grammar: string): Promise<Parser> {
  await (runtime ??= Parser.init({ locateFile: () => wasmPath(PARSER_RUNTIME) }));
  return new Parser().setLanguage(await Grammar.load(await readFile(wasmPath(grammar))));
}

function wasmPath(specifier: string): string {
  if (isBundled()) return packageFile('dist', 'wasm', basename(specifier));
  return createRequire(packageFile('package.json')).resolve(specifier);
}
