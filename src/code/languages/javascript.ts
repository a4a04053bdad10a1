import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Definition, Language } from '../language.js';
import { codeChildren, linesOf, plainName } from '../syntax.js';
import { endsWithTitle } from '../test-titles.js';
import { parseV8Trace } from '../v8-trace.js';

const GRAMMAR = '@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm';
const EXPRESSIONS = ['arrow_function', 'function_expression', 'generator_function'];
const WRAPPERS = ['parenthesized_expression', 'as_expression', 'satisfies_expression'];
/** A node that names the value it holds, to the field with that name. */
const NAME_FIELDS: Readonly<Record<string, string>> = {
  variable_declarator: 'name',
  assignment_expression: 'left',
  pair: 'key',
  field_definition: 'property',
  public_field_definition: 'name',
};
const SUITE = /^([xf]?describe|context|suite|test\.describe)\b/;
const TEST = /^([xf]?it|x?test|specify)\b/;
const HOOK = /^(?:test\.)?((?:before|after)(?:Each|All)?)$/;
const TEST_FOLDER = /(^|\/)(__tests__|__mocks__|__fixtures__|tests?|specs?|e2e|cypress)\//;
const TEST_FILE =
  /(^|[._-])(test|spec)\.\w+$|\.cy\.\w+$|^(setupTests|(jest|vitest|vite|playwright)\.(config|setup))\./;

export const javascript: Language = {
  name: 'JavaScript',
  runtime: 'Node',
  grammars: { '.js': GRAMMAR, '.jsx': GRAMMAR, '.mjs': GRAMMAR, '.cjs': GRAMMAR },
  runsTopLevel: true,
  nodes: {
    definitions: [
      'function_declaration',
      'generator_function_declaration',
      'method_definition',
      ...EXPRESSIONS,
    ],
    scopes: [
      'class_declaration',
      'abstract_class_declaration',
      'class',
      'internal_module',
      'object',
      ...EXPRESSIONS,
    ],
    calls: ['call_expression', 'new_expression', 'jsx_opening_element', 'jsx_self_closing_element'],
    branches: [
      'if_statement',
      'for_statement',
      'for_in_statement',
      'while_statement',
      'do_statement',
      'switch_case',
      'catch_clause',
      'ternary_expression',
    ],
    strings: ['string_fragment', 'jsx_text'],
  },

  definition(node, outer) {
    const naming = EXPRESSIONS.includes(node.type)
      ? (asTest(node) ?? asValue(node, outer !== undefined))
      : { name: nameOf(node.childForFieldName('name')) };
    const body = node.childForFieldName('body');
    if (!naming?.name || !body) return undefined;
    const statements = body.type === 'statement_block' ? codeChildren(body) : [body];
    const { startLine } = linesOf(statements[0] ?? body);
    return {
      isConstructor: naming.name === 'constructor',
      body: { startLine, endLine: linesOf(statements.at(-1) ?? body).endLine },
      runsWhenDefined: startLine === node.startPosition.row + 1,
      extent: node.parent?.type === 'export_statement' ? node.parent : node,
      ...naming,
    };
  },

  scope(node) {
    if (EXPRESSIONS.includes(node.type)) {
      const call = callTaking(node);
      return call && SUITE.test(call.callee) ? { name: call.title, supertypes: [] } : undefined;
    }
    const name = nameOf(node.childForFieldName('name')) || bindingOf(node)?.name;
    return name && name !== 'exports' ? { name, supertypes: [] } : undefined;
  },

  calls(node) {
    const callee = node.childForFieldName('function') ?? node.firstNamedChild;
    // A function that is passed on, as in `rows.map(format)`, is as good as called.
    const passed = codeChildren(node.childForFieldName('arguments'));
    return [callee, ...passed].flatMap((target) => {
      if (target?.type !== 'identifier' && target?.type !== 'member_expression') return [];
      const [name, receiver] = [nameOf(target), plainName(target.childForFieldName('object'))];
      const isHtml = node.type.startsWith('jsx') && receiver === undefined && /^[a-z]/.test(name);
      return isHtml ? [] : { name, receiver, argumentCount: undefined };
    });
  },

  isTestPath: (path) => TEST_FOLDER.test(path) || TEST_FILE.test(posix.basename(path)),

  // Vitest gives the path as the class name; a file that failed to load is named by its path.
  testFiles: ({ file, className, name }) => [file ?? [], className, name].flat(),

  searchFiles({ name, trace }, testPaths) {
    const stem = (path: string) => posix.basename(path).split('.', 1)[0]?.toLowerCase() ?? '';
    const title = name.toLowerCase();
    return [
      ...parseV8Trace(trace).flatMap(({ frames }) => frames.map(({ file }) => file)),
      ...testPaths.filter((path) => title.includes(stem(path))),
      ...testPaths,
    ];
  },

  isTest: (method, { name }) => endsWithTitle(name, method.name),
  parseTrace: parseV8Trace,
};

type Naming = Pick<Definition, 'name'> & Partial<Definition>;

function asTest(node: Node): Naming | undefined {
  const call = callTaking(node);
  const hook = HOOK.exec(call?.callee ?? '')?.[1];
  if (call && hook) return { name: hook, extent: call.node };
  if (!call?.title || SUITE.test(call.callee) || !TEST.test(call.callee)) return undefined;
  return { name: call.title, extent: call.node, implicitCalls: ['beforeEach', 'beforeAll'] };
}

/** A function without a name of its own is part of the method around it, if there is one. */
function asValue(node: Node, isNested: boolean): Naming | undefined {
  const call = callTaking(node);
  if (call && SUITE.test(call.callee)) return undefined;
  const isWrapped = call && (!isNested || /^(React\.)?useCallback$/.test(call.callee));
  const binding = bindingOf(node) ?? (isWrapped ? bindingOf(call.node) : undefined);
  const ownName = node.childForFieldName('name')?.text;
  if (binding && !['default', 'exports'].includes(binding.name)) return binding;
  if (ownName) return { ...binding, name: ownName };
  // A module's wrapper, which is called on the spot, is no more a method than the module is.
  if (isNested || outermostWrapper(node).parent?.type === 'call_expression') return undefined;
  const name = binding?.name ?? (call ? `${call.name} ${call.title || 'callback'}` : '(anonymous)');
  return { ...binding, name, runsWhenDefined: false };
}

/** The name under which a variable, property, field or export holds the value. */
function bindingOf(value: Node): Naming | undefined {
  const holder = outermostWrapper(value).parent;
  if (holder?.type === 'export_statement') return { name: 'default', extent: holder };
  const target = holder?.childForFieldName(NAME_FIELDS[holder.type] ?? '');
  const name = nameOf(target);
  if (!holder || !name) return undefined;
  let extent = holder;
  while (
    extent.parent &&
    /_(declaration|statement)$/.test(extent.parent.type) &&
    extent.parent.namedChildCount === 1
  )
    extent = extent.parent;
  const owner = /^([\w$]+)\.prototype\./.exec(target?.text ?? '')?.[1];
  return { name, extent, owners: owner ? [owner] : [] };
}

function outermostWrapper(node: Node): Node {
  let outer = node;
  while (outer.parent && WRAPPERS.includes(outer.parent.type)) outer = outer.parent;
  return outer;
}

/** The call to which the function is an argument, and the title that comes before it. */
function callTaking(node: Node): { node: Node; callee: string; name: string; title: string } | undefined {
  const list = node.parent;
  const callee = list?.type === 'arguments' ? list.parent?.firstNamedChild : undefined;
  if (!list?.parent || !callee) return undefined;
  const [first] = codeChildren(list);
  const isText = first?.type === 'string' || first?.type === 'template_string';
  const title = isText ? first.text.slice(1, -1).replace(/\\(.)/g, '$1') : nameOf(first);
  return { node: list.parent, callee: callee.text, name: nameOf(callee), title };
}

/** The last part of a name such as `cart.total`; empty for a node that is no name. */
function nameOf(node: Node | null | undefined): string {
  const name = node?.type === 'member_expression' ? node.childForFieldName('property') : node;
  if (name?.type === 'string') return name.text.slice(1, -1);
  return name && /identifier$|^number$|^computed_property_name$/.test(name.type) ? name.text : '';
}
