import { extname } from 'node:path';
import type { Node, Parser } from 'web-tree-sitter';
import { truncate } from '../system/text.js';
import type { Definition, Language, Method } from './language.js';
import { parserFor } from './parser.js';
import { isComment, lastToken, linesOf } from './syntax.js';

const MAX_LITERAL_LENGTH = 300;
/** Each level repeats the code of those inside it. A deeper definition counts as a part of the one around it. */
const MAX_NESTING = 32;
/** Looking around a node costs its depth, so what lies inside this many calls and branches is not examined. */
const MAX_DEPTH = 300;
/** Of a longer line, a method's code keeps this much. */
const MAX_LINE_LENGTH = 2000;
/** What precedes a method on its line, if it is more than this, is other code and not its indentation. */
const MAX_LEAD_LENGTH = 200;
const MAX_DOC_COMMENTS = 200;

export interface SourceFile {
  path: string;
  language: Language;
  text: string;
  /** In source order, so a nested method follows the one that holds it. */
  methods: Method[];
  /** The code outside any method, where the language runs it. It is never a suspect. */
  topLevel: Method | undefined;
  /** Each type that the file declares, to the types it inherits from. */
  supertypes: Map<string, string[]>;
  hasError: boolean;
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
  const file = extract(parser, text, { path, language, text });
  if (!file.hasError || !language.repair) return file;
  const parses = (snippet: string) => !extract(parser, snippet, { path, language, text: snippet }).hasError;
  const repaired = extract(parser, language.repair(text, parses), { path, language, text });
  return repaired.methods.length > file.methods.length ? repaired : file;
}

function extract(parser: Parser, parsedText: string, source: Pick<SourceFile, 'path' | 'language' | 'text'>) {
  const file: SourceFile = {
    ...source,
    methods: [],
    topLevel: undefined,
    supertypes: new Map(),
    hasError: false,
  };
  if (file.language.runsTopLevel) file.topLevel = topLevelOf(file);
  const tree = parser.parse(parsedText);
  try {
    if (tree) collectMethods(tree.rootNode, file);
    file.hasError = tree?.rootNode.hasError ?? false;
    return file;
  } finally {
    tree?.delete();
  }
}

function collectMethods(root: Node, file: SourceFile): void {
  const { language } = file;
  const { definitions, scopes } = language.nodes;
  const enclosing: Enclosing[] = [];
  const openEnds: number[] = [];
  let docstringEnd = 0;
  // One search in WASM is several times faster than walking every node from JavaScript.
  for (const node of root.descendantsOfType([...new Set(Object.values(language.nodes).flat())])) {
    while ((openEnds.at(-1) ?? Infinity) <= node.startIndex) openEnds.pop();
    if (openEnds.length >= MAX_DEPTH) continue;
    openEnds.push(node.endIndex);
    while ((enclosing.at(-1)?.endIndex ?? Infinity) <= node.startIndex) enclosing.pop();
    const type = node.type;
    const outer = enclosing.at(-1)?.method;
    const holder = outer ?? file.topLevel;
    const isProse = node.endIndex <= docstringEnd && language.nodes.strings.includes(type);
    if (holder && !isProse) recordContent(node, type, holder, language);
    if (enclosing.length >= MAX_NESTING) continue;
    const definition = definitions.includes(type) ? language.definition(node, outer) : undefined;
    const scope = !definition && scopes.includes(type) ? language.scope(node) : undefined;
    if (definition) {
      const method = methodOf(definition, definition.extent ?? node, enclosing, file);
      file.methods.push(method);
      docstringEnd = definition.docstring?.endIndex ?? 0;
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
    const text = node.text.slice(0, MAX_LITERAL_LENGTH);
    method.literals.push(type.endsWith('literal') ? text.replace(/^["`]+|["'`]+$/g, '') : text);
  }
  if (!calls.includes(type)) return;
  // In a chain that spans lines, a call sits where its arguments open, not where the chain starts.
  const line = (node.lastChild ?? node).startPosition.row + 1;
  for (const call of language.calls(node)) method.calls.push({ ...call, line });
}

function methodOf(definition: Definition, extent: Node, enclosing: Enclosing[], file: SourceFile): Method {
  const lines = linesOf(extent);
  const implicitCall = { receiver: undefined, argumentCount: undefined, line: lines.startLine };
  return {
    id: `${file.path}#${file.methods.length}`,
    kind: 'method',
    path: file.path,
    name: definition.name,
    owners: [...enclosing.map(({ name }) => name), ...(definition.owners ?? [])],
    parameters: definition.parameters,
    isConstructor: definition.isConstructor ?? false,
    ...lines,
    body: definition.body,
    runsWhenDefined: definition.runsWhenDefined ?? false,
    code: codeOf(extent, file.text),
    doc: definition.docstring?.text ?? commentAbove(extent, file.text),
    ...(definition.docstring && { docstring: linesOf(definition.docstring) }),
    calls: (definition.implicitCalls ?? []).map((name) => ({ name, ...implicitCall })),
    literals: [],
    branchCount: 0,
  };
}

function codeOf(extent: Node, text: string): string {
  const { column } = extent.startPosition;
  const code = text.slice(
    extent.startIndex - (column > MAX_LEAD_LENGTH ? 0 : column),
    lastToken(extent).endIndex,
  );
  if (code.length <= MAX_LINE_LENGTH) return code;
  return code
    .split('\n')
    .map((line) => truncate(line, MAX_LINE_LENGTH))
    .join('\n');
}

function topLevelOf({ path, text }: SourceFile): Method {
  const lines = { startLine: 1, endLine: text.split('\n').length };
  return {
    id: `${path}#module`,
    kind: 'module',
    path,
    name: '<module>',
    owners: [],
    parameters: undefined,
    isConstructor: false,
    ...lines,
    body: lines,
    runsWhenDefined: true,
    code: text,
    doc: '',
    calls: [],
    literals: [],
    branchCount: 0,
  };
}

function commentAbove(node: Node, text: string): string {
  let [first, count] = [node, 0];
  for (let above = node.previousSibling; above && isComment(above); above = above.previousSibling) {
    if (first.startPosition.row - above.endPosition.row > 1 || ++count > MAX_DOC_COMMENTS) break;
    first = above;
  }
  return text.slice(first.startIndex, node.startIndex).trim();
}
