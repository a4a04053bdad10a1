import type { Node } from 'web-tree-sitter';
import { isJvmTestPath, jvmTestClass, namesJvmTest, parseJvmTrace } from '../jvm.js';
import { repairKotlin } from '../kotlin-repair.js';
import type { Definition, Language } from '../language.js';
import { codeChildren, linesOf, plainName } from '../syntax.js';

const OPERATORS: Readonly<Record<string, string>> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'div',
  '%': 'rem',
};

export const kotlin: Language = {
  name: 'Kotlin',
  runtime: 'JVM',
  grammars: { '.kt': '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm' },
  runsTopLevel: true,
  repair: repairKotlin,
  nodes: {
    definitions: [
      'function_declaration',
      'secondary_constructor',
      'anonymous_initializer',
      'property_declaration',
    ],
    scopes: ['class_declaration', 'object_declaration', 'object_literal', 'enum_entry'],
    calls: [
      'call_expression',
      'navigation_expression',
      'callable_reference',
      'infix_expression',
      'binary_expression',
    ],
    branches: [
      'if_expression',
      'when_entry',
      'for_statement',
      'while_statement',
      'do_while_statement',
      'catch_block',
    ],
    strings: ['string_literal', 'multiline_string_literal'],
  },

  definition(node, outer) {
    if (node.type === 'property_declaration') return outer ? undefined : propertyOf(node);
    if (node.type !== 'function_declaration') {
      const name = node.type === 'anonymous_initializer' ? 'init' : 'constructor';
      return { name, isConstructor: true, body: linesOf(node) };
    }
    const name = node.childForFieldName('name');
    if (!name || !childOf(node, 'function_body')) return undefined;
    return { name: unquoted(name), owners: extendedType(node, name), body: linesOf(node) };
  },

  scope(node) {
    const supertypes = codeChildren(childOf(node, 'delegation_specifiers')).map(typeName);
    if (node.type === 'object_literal')
      return { name: `(anonymous ${supertypes[0] ?? 'object'})`, supertypes };
    const name = childOf(node, 'identifier');
    return name && { name: unquoted(name), supertypes };
  },

  // Default and named arguments make their count say little about which function is called.
  calls(node) {
    const { name, receiver } = targetOf(node);
    return name ? [{ name, receiver, argumentCount: undefined }] : [];
  },

  isTestPath: isJvmTestPath,

  testFiles(test) {
    const { folders, types } = jvmTestClass(test);
    return types[0] ? [[...folders, `${types[0]}.kt`].join('/')] : [];
  },

  // A file may hold several classes, under any name.
  searchFiles: ({ trace }, testPaths) => [
    ...parseJvmTrace(trace, '.kt').flatMap(({ frames }) => frames.map(({ file }) => file)),
    ...testPaths,
  ],

  // The name may hold brackets of its own, and an internal function's ends with its module's.
  isTest: (method, test) =>
    namesJvmTest(method.name, test) ||
    (test.name.startsWith(method.name) && /^[($[{]/.test(test.name.slice(method.name.length))),
  parseTrace: (trace) => parseJvmTrace(trace, '.kt'),
};

/** A property counts when it has code of its own: an accessor, a lambda, or a delegate such as `lazy { … }`. */
function propertyOf(node: Node): Definition | undefined {
  const name = childOf(node, 'variable_declaration')?.firstNamedChild;
  const [code] = node.descendantsOfType(['function_body', 'lambda_literal']);
  if (!name || !code || childOf(node, 'object_literal')) return undefined;
  const body = { startLine: linesOf(code).startLine, endLine: linesOf(node).endLine };
  return { name: unquoted(name), owners: extendedType(node, name), body };
}

function targetOf(node: Node): { name?: string | undefined; receiver?: string | undefined } {
  const [first, second] = codeChildren(node);
  const nameOf = (name: Node | null | undefined) =>
    name?.type === 'identifier' ? unquoted(name) : undefined;
  if (node.type === 'call_expression') return { name: nameOf(first) };
  if (node.type === 'callable_reference') return { name: nameOf(node.lastNamedChild) };
  const operator = node.type === 'binary_expression' ? node.childForFieldName('operator')?.text : undefined;
  // Reading a property runs its getter, so every `a.b` counts, whether or not arguments follow.
  return { name: operator ? OPERATORS[operator] : nameOf(second), receiver: plainName(first) };
}

/** The `String` of `fun String.words()`. */
function extendedType(declaration: Node, name: Node): string[] {
  const type = codeChildren(declaration).find((child) => child.type.endsWith('_type'));
  return type && type.startIndex < name.startIndex ? [typeName(type)] : [];
}

function typeName(node: Node): string {
  return (
    node.text
      .split(/[<(?\s]/, 1)[0]
      ?.split('.')
      .at(-1) ?? ''
  );
}

function childOf(node: Node, type: string): Node | undefined {
  return node.namedChildren.find((child) => child.type === type);
}

function unquoted(name: Node): string {
  return name.text.replaceAll('`', '');
}
