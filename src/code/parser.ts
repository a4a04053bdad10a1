import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type * as TreeSitter from 'web-tree-sitter';
import { isBundled, packageFile } from '../system/package-files.js';

export const PARSER_RUNTIME = 'web-tree-sitter/web-tree-sitter.wasm';
/** Bundling breaks its `import('module')`. Named by a URL, it is copied beside the bundle unchanged. */
const PARSER_SCRIPT = new URL('../../node_modules/web-tree-sitter/web-tree-sitter.js', import.meta.url);

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

/** The parser for a WASM grammar, loaded on first use. */
export function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function loadParser(grammar: string): Promise<TreeSitter.Parser> {
  const { Language: Grammar, Parser } = await (runtime ??= loadRuntime());
  return new Parser().setLanguage(await Grammar.load(await readFile(wasmPath(grammar))));
}

async function loadRuntime(): Promise<typeof TreeSitter> {
  const treeSitter = (await import(/* webpackIgnore: true */ PARSER_SCRIPT.href)) as typeof TreeSitter;
  await treeSitter.Parser.init({ locateFile: () => wasmPath(PARSER_RUNTIME) });
  return treeSitter;
}

function wasmPath(specifier: string): string {
  if (isBundled()) return packageFile('dist', 'wasm', basename(specifier));
  return createRequire(packageFile('package.json')).resolve(specifier);
}
