import { extname } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Span } from '../model/unit.js';
import { singleLine, truncate } from '../system/text.js';
import { withoutFormalities } from './formalities.js';
import type { Language } from './language.js';
import { parserFor } from './parser.js';
import { isComment, linesOf } from './syntax.js';
import { DIRECTIVE, tokensByLine } from './tokens.js';

const MAX_NAME_LENGTH = 60;
/** Nodes whose children are declarations or statements, in any of the grammars. */
const CONTAINER =
  /^(program|module|source_file|block|statement_block|\w+_body|enum_body_declarations|(var|import)_spec_list|const_declaration)$/;
const TYPE = /^(\w*class\w*|(interface|enum|record|object|annotation_type)_declaration|internal_module)$/;
const NAMING_FIELDS = ['definition', 'declaration', 'declarator', 'name', 'property', 'left'];
const DECLARING =
  `assignment assignment_pattern default_parameter enhanced_for_statement for_in_statement for_statement
  formal_parameter formal_parameters function_declaration function_definition method_declaration method_definition
  parameter parameter_declaration parameters range_clause required_parameter short_var_declaration
  typed_default_parameter typed_parameter var_spec variable_declaration variable_declarator`.split(/\s+/);
const WRAPPER =
  /^(expression_(statement|list)|(lexical|variable|var|type|property)_declaration|pattern_list)$/;

/** A statement or member, with its annotations. For a type it is the heading alone. */
export interface Declaration extends Span {
  role: 'function' | 'value' | 'type' | 'import' | 'statement';
  /** For an import or a statement, the start of its code. */
  name: string;
  owners: string[];
}

export interface Outline {
  /** For each line, from index 0, its code without comments, layout and the choice of quotes. */
  tokens: string[][];
  /** The same without what only a compiler reads. */
  tokensThatRun: string[][];
  /** Of its variables, parameters, fields and functions. */
  declaredNames: Set<string>;
  /** For the lines that were asked about and hold code. */
  declarations: Map<number, Declaration>;
}

/** What some lines of a source text declare or belong to. */
export async function outlineOf(
  { path, text, language }: { path: string; text: string; language: Language },
  lines: readonly number[],
): Promise<Outline> {
  const tree = (await parserFor(language.grammars[extname(path)] ?? '')).parse(text);
  if (!tree) return { tokens: [], tokensThatRun: [], declaredNames: new Set(), declarations: new Map() };
  try {
    const tokens = tokensByLine(text, tree.rootNode, language);
    const rows = text.split('\n');
    const declarations = new Map<number, Declaration>();
    let last: Declaration | undefined;
    for (const line of lines.filter((one) => tokens[one - 1]?.length)) {
      const start = { row: line - 1, column: Math.max(0, rows[line - 1]?.search(/\S/) ?? 0) };
      const isInLast = last && last.role !== 'statement' && last.startLine <= line && line <= last.endLine;
      if (!isInLast) last = declarationAt(tree.rootNode.descendantForPosition(start), line, language);
      if (last) declarations.set(line, last);
    }
    const tokensThatRun = tokensByLine(withoutFormalities(text, tree.rootNode), tree.rootNode, language);
    return { tokens, tokensThatRun, declaredNames: namesDeclaredIn(tree.rootNode), declarations };
  } finally {
    tree.delete();
  }
}

function namesDeclaredIn(root: Node): Set<string> {
  const names = root.descendantsOfType(DECLARING).flatMap((node) => {
    const named = NAMING_FIELDS.flatMap((field) => node.childrenForFieldName(field));
    const all = named.length > 0 ? named : node.namedChildren;
    return all.flatMap((one) => (/_list$|_pattern$/.test(one.type) ? one.namedChildren : one));
  });
  return new Set(
    names.flatMap(({ type, text }) =>
      type.endsWith('identifier') && type !== 'type_identifier' ? text : [],
    ),
  );
}

/** In Go a line can start outside what it declares: with a directive, or with the `const` of a group of one. */
function declarationAt(leaf: Node | null, line: number, language: Language): Declaration | undefined {
  const isDirective = DIRECTIVE.test(leaf?.text ?? '');
  let node = leaf;
  while (isDirective && node && isComment(node)) node = node.nextNamedSibling;
  if (leaf?.type === 'const' && leaf.nextSibling?.type === 'const_spec') node = leaf.nextSibling;
  const declaration = declarationAround(node, line, language);
  return declaration && isDirective ? { ...declaration, startLine: line } : declaration;
}

function declarationAround(leaf: Node | null, line: number, language: Language): Declaration | undefined {
  const ancestors: Node[] = [];
  for (let node = leaf; node; node = node.parent) ancestors.push(node);
  const definitionOf = (node: Node) =>
    language.nodes.definitions.includes(node.type) ? language.definition(node, undefined) : undefined;
  const outermost = ancestors.findLastIndex(definitionOf);
  const member = ancestors.findIndex(
    (node, depth) =>
      node.isNamed &&
      !isComment(node) &&
      CONTAINER.test(ancestors[depth + 1]?.type ?? '') &&
      !CONTAINER.test(node.type),
  );
  const depth = outermost >= 0 ? outermost : member;
  const node = ancestors[depth];
  // The opening of one of Go's groups declares nothing itself.
  if (!node || node.namedChildren.some(({ type }) => type.endsWith('_spec_list'))) return undefined;
  const owners = ancestors
    .slice(depth + 1)
    .flatMap((outer) => (TYPE.test(outer.type) ? (outer.childForFieldName('name')?.text ?? []) : []))
    .reverse();
  const definition = definitionOf(node.childForFieldName('declaration') ?? node);
  if (definition)
    return {
      role: 'function',
      name: definition.name,
      owners: [...owners, ...(definition.owners ?? [])],
      ...linesOf(node),
    };
  return described(node, line, owners);
}

function described(node: Node, line: number, owners: string[]): Declaration | undefined {
  const span = linesOf(node);
  const inner = node.childForFieldName('definition') ?? node.childForFieldName('declaration') ?? node;
  const name = declaredName(node);
  if (name !== undefined && TYPE.test(inner.type)) {
    const body = inner.namedChildren.find(({ type }) => CONTAINER.test(type));
    const endLine =
      body?.previousSibling && !isComment(body.previousSibling)
        ? body.previousSibling.endPosition.row + 1
        : (body?.startPosition.row ?? span.endLine);
    // What is left of a type below its heading is punctuation.
    return line > endLine + 1
      ? undefined
      : { role: 'type', name, owners, startLine: span.startLine, endLine: Math.max(endLine, line) };
  }
  if (name !== undefined && !node.type.includes('import')) return { role: 'value', name, owners, ...span };
  const start = truncate(
    singleLine(node.text.slice(0, 4 * MAX_NAME_LENGTH).split('\n', 1)[0] ?? '').replace(/ ?[;:({]$/, ''),
    MAX_NAME_LENGTH,
  );
  return { role: /import|package/.test(node.type) ? 'import' : 'statement', name: start, owners, ...span };
}

function declaredName(node: Node): string | undefined {
  if (node.type.endsWith('identifier')) return node.text;
  if (/^(attribute|member_expression|subscript\w*)$/.test(node.type))
    return truncate(singleLine(node.text), MAX_NAME_LENGTH);
  if (/^(for|call|binary)/.test(node.type)) return undefined;
  const inner =
    NAMING_FIELDS.map((field) => node.childForFieldName(field)).find(Boolean) ??
    (WRAPPER.test(node.type) || node.type === 'enum_entry'
      ? node.namedChildren.find(({ type }) => type !== 'modifiers')
      : undefined);
  return inner ? declaredName(inner) : undefined;
}
