import type { Language } from '../language.js';
import { javascript } from './javascript.js';

const GRAMMAR = '@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm';
const GRAMMAR_WITH_JSX = '@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm';

/** Its grammars extend JavaScript's, and its tests run in the same tools. */
export const typescript: Language = {
  ...javascript,
  name: 'TypeScript',
  grammars: { '.ts': GRAMMAR, '.mts': GRAMMAR, '.cts': GRAMMAR, '.tsx': GRAMMAR_WITH_JSX },
};
