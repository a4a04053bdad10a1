import { extname } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Definition, Language, Method } from './language.js';
import { parserFor } from './parser.js';
import { linesOf } from './syntax.js';

const MAX_LITERAL_LENGTH = 300;

export interface SourceFile {
  path: string;
  language: Language;
  text: string;
  /** In source order, so a nested method follows the one that holds it. */
  methods: Method[];
  /** Each type that the file declares, to the types it inherits from. */
  supertypes: Map<string, string[]>;
}

interface Enclosing {
  name: string;
  endIndex: number;
  /** The innermost method at this depth. */
  method: Method | undefined;
}

/** A file with a syntax error still yields the methods that parse. */
export async function parseSource(path: string, text: string, language: Language): Promise<SourceFile> {
  const parser = await parserFor(language.grammars[extname(path)] ?? '');
  const file: SourceFile = { path, language, text, methods: [], supertypes: new Map() };
  const tree = parser.parse(text);
  try {
    if (tree) collectMethods(tree.rootNode, file);
  } finally {
    tree?.delete();
  }
  return file;
}

function collectMethods(root: Node, file: SourceFile): void {
  const { language } = file;
  const { definitions, scopes } = language.nodes;
  const enclosing: Enclosing[] = [];
  // One search in WASM is several times faster than walking every node from JavaScript.
  for (const node of root.descendantsOfType([...new Set(Object.values(language.nodes).flat())])) {
    while ((enclosing.at(-1)?.endIndex ?? Infinity) <= node.startIndex) enclosing.pop();
    const type = node.type;
    const outer = enclosing.at(-1)?.method;
    if (outer) recordContent(node, type, outer, language);
    const definition = definitions.includes(type) ? language.definition(node) : undefined;
    const scope = !definition && scopes.includes(type) ? language.scope(node) : undefined;
    if (definition) {
      const method = methodOf(definition, definition.extent ?? node, enclosing, file);
      file.methods.push(method);
      enclosing.push({ name: method.name, endIndex: node.endIndex, method });
    } else if (scope) {
      file.supertypes.set(scope.name, scope.supertypes);
      enclosing.push({ name: scope.name, endIndex: node.endIndex, method: outer });
    }
  }
}

function recordContent(node: Node, type: string, method: Method, language: Language): void {
  const { calls, branches, strings } = language.nodes;
  if (branches.includes(type)) method.branchCount += 1;
  if (strings.includes(type)) {
    method.literals.push(node.text.slice(0, MAX_LITERAL_LENGTH).replace(/^\w{0,2}["'`]+|["'`]+$/g, ''));
  }
  const call = calls.includes(type) ? language.call(node) : undefined;
  // In a chain that spans lines, a call sits where its arguments open, not where the chain starts.
  if (call) method.calls.push({ ...call, line: (node.lastChild ?? node).startPosition.row + 1 });
}

function methodOf(definition: Definition, extent: Node, enclosing: Enclosing[], file: SourceFile): Method {
  return {
    path: file.path,
    name: definition.name,
    owners: [...enclosing.map(({ name }) => name), ...(definition.owners ?? [])],
    parameters: definition.parameters,
    isConstructor: definition.isConstructor ?? false,
    ...linesOf(extent),
    body: definition.body,
    code: file.text.slice(file.text.lastIndexOf('\n', extent.startIndex) + 1, extent.endIndex),
    doc: commentAbove(extent, file.text),
    calls: [],
    literals: [],
    branchCount: 0,
  };
}

function commentAbove(node: Node, text: string): string {
  let first = node;
  for (let above = node.previousSibling; above?.type.endsWith('comment'); above = above.previousSibling) {
    if (first.startPosition.row - above.endPosition.row > 1) break;
    first = above;
  }
  return text.slice(first.startIndex, node.startIndex).trim();
}
