import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Definition, Frame, Language, Thrown } from '../language.js';
import { codeChildren, linesOf, plainName } from '../syntax.js';

const MAX_NAME_PARTS = 30;

export const python: Language = {
  name: 'Python',
  runtime: 'Python',
  grammars: { '.py': '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm' },
  runsTopLevel: true,
  nodes: {
    definitions: ['decorated_definition', 'function_definition'],
    scopes: ['class_definition'],
    calls: ['call', 'decorator'],
    branches: [
      'if_statement',
      'elif_clause',
      'for_statement',
      'while_statement',
      'except_clause',
      'case_clause',
      'conditional_expression',
      'for_in_clause',
    ],
    strings: ['string_content'],
  },

  definition(node) {
    if (node.parent?.type === 'decorated_definition') return undefined;
    const declared = node.childForFieldName('definition') ?? node;
    return declared.type === 'function_definition' ? functionOf(declared, node) : undefined;
  },

  scope(node) {
    const name = node.childForFieldName('name')?.text;
    const supertypes = codeChildren(node.childForFieldName('superclasses')).flatMap(lastName);
    return name ? { name, supertypes } : undefined;
  },

  calls(node) {
    const callee = node.firstNamedChild;
    const receiver = plainName(callee?.childForFieldName('object'));
    return lastName(callee).map((name) => ({ name, receiver, argumentCount: undefined }));
  },

  isTestPath: (path) => /(^|\/)(tests?\/|(test_[^/]*|tests|conftest)\.py$)|_tests?\.py$/.test(path),

  testFiles({ className, name, file }) {
    // A module that failed to load has no class name, or that of unittest's stand-in.
    const dotted = !className || className.startsWith('unittest.') ? name : className;
    const parts = /^[^\s/]+$/.test(dotted) ? dotted.split('.', MAX_NAME_PARTS) : [];
    const modules = parts.map((_, dropped) => `${parts.slice(0, parts.length - dropped).join('/')}.py`);
    return [...modules, ...[file, /^.*?\.py(?=::|$)/.exec(className)?.[0]].flatMap((path) => path ?? [])];
  },

  supportFiles(path) {
    const folders = posix.dirname(path).split('/');
    return [...folders, ''].map((_, up) =>
      posix.join(...folders.slice(0, folders.length - up), 'conftest.py'),
    );
  },

  // test_total[2-3], test_total (count=2) and test_total (tests.test_cart.CartTest)
  isTest: (method, { name }) => method.name === name.split(/[[( ]/, 1)[0]?.split(/\.|::/).at(-1),
  parseTrace,
};

function functionOf(node: Node, whole: Node): Definition | undefined {
  const name = node.childForFieldName('name')?.text;
  const statements = codeChildren(node.childForFieldName('body'));
  const docstring = statements[0]?.firstNamedChild?.type === 'string' ? statements[0] : undefined;
  const first = statements[docstring ? 1 : 0] ?? docstring;
  const decorators = codeChildren(whole).flatMap((child) => (child.type === 'decorator' ? child.text : []));
  if (!name || !first || decorators.some((text) => /^@(\w+\.)?overload$/.test(text))) return undefined;
  const takesFixtures = name.startsWith('test') || decorators.some((text) => /^@[\w.]*fixture\b/.test(text));
  const colon = node.children.find((child) => child.type === ':');
  return {
    name,
    isConstructor: name === '__init__',
    body: { startLine: linesOf(first).startLine, endLine: linesOf(node).endLine },
    // A decorator may hand the function to a caller that never names it.
    runsWhenDefined: first.startPosition.row === colon?.startPosition.row && decorators.length === 0,
    docstring,
    implicitCalls: takesFixtures ? parameterNames(node) : [],
  };
}

function parameterNames(definition: Node): string[] {
  return codeChildren(definition.childForFieldName('parameters'))
    .flatMap((parameter) => lastName(parameter.type === 'typed_parameter' ? parameter.firstChild : parameter))
    .filter((name) => name !== 'self');
}

/** `total` of `total` and of `cart.total`; nothing for any other expression. */
function lastName(node: Node | null): string[] {
  const name = node?.type === 'attribute' ? node.childForFieldName('attribute') : node;
  return name?.type === 'identifier' ? [name.text] : [];
}

const NATIVE_FRAME = /^ *File "([^"]+)", line (\d+)(?:,? in (\S+))?/;
/** Where pytest says that a syntax error lies. */
const SYNTAX_PLACE = /^E +File "([^"]+)", line (\d+)$/;
/** The fault handler, unlike a traceback, prints the innermost frame first. */
const INNERMOST_FIRST = '(most recent call first):';
// shop/cart.py:12: in total, or with the exception's type or nothing after the line number
const PYTEST_FRAME = /^(?![E>] )([^\s=][^=]*?\.py):(\d+):(?:(?: in )?([\w<>]+)$| |$)/;
const NATIVE_START = /^ *(Exception Group )?Traceback \(most recent call last\):/;
const CHAINING = /^ *(During handling of the above exception|The above exception was the direct cause)/;
/** The rule that Python draws beside the members of an exception group. */
const GROUP_MARGIN = /^ *([|+] |\+-[-+]-{8}.*)/;

/** Reads Python's own tracebacks and pytest's long, short and line styles. */
function parseTrace(trace: string): Thrown[] {
  let current: Thrown = { heading: '', frames: [] };
  // Python prints causes first. A traceback that follows unannounced, such as a group's member, comes after them.
  let chain = [current];
  const chains = [chain];
  let isNative = false;
  for (const line of trace.split('\n').map((printed) => printed.replace(GROUP_MARGIN, '').trimEnd())) {
    const frame = frameOf(line);
    if (CHAINING.test(line)) {
      chain.push((current = { heading: '', frames: [] }));
    } else if (NATIVE_START.test(line)) {
      if (current.frames.length > 0) chains.push((chain = [(current = { heading: '', frames: [] })]));
    } else if (frame) {
      current.frames.push(frame);
      isNative = NATIVE_FRAME.test(line);
    } else if (/^E( |$)/.test(line) || (isNative && (current.heading || /^\S/.test(line)))) {
      current.heading += `${line.replace(/^E( +|$)/, '')}\n`;
    }
  }
  const all = chains.flatMap((causesFirst) => causesFirst.reverse());
  if (all.every(({ frames }) => frames.length === 0)) return [];
  const isInOrder = trace.includes(INNERMOST_FIRST) && !trace.includes('(most recent call last):');
  return all.map(({ heading, frames }) => ({
    heading: heading.trim(),
    frames: isInOrder ? frames : frames.reverse(),
  }));
}

function frameOf(line: string): Frame | undefined {
  const [printed, file = '', number, name] =
    NATIVE_FRAME.exec(line) ?? SYNTAX_PLACE.exec(line) ?? PYTEST_FRAME.exec(line) ?? [];
  return printed === undefined ? undefined : { file, line: Number(number), name, text: printed.trim() };
}
