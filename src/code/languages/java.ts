import type { Node } from 'web-tree-sitter';
import { isJvmTestPath, jvmTestClass, namesJvmTest, parseJvmTrace } from '../jvm.js';
import type { Language } from '../language.js';
import { linesOf, plainName } from '../syntax.js';

const TYPE_DECLARATIONS = ['class', 'interface', 'enum', 'record', 'annotation_type'].map(
  (kind) => `${kind}_declaration`,
);

export const java: Language = {
  name: 'Java',
  runtime: 'JVM',
  grammars: { '.java': '@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm' },
  nodes: {
    definitions: [
      'method_declaration',
      'constructor_declaration',
      'compact_constructor_declaration',
      'static_initializer',
    ],
    scopes: [...TYPE_DECLARATIONS, 'class_body'],
    calls: [
      'method_invocation',
      'object_creation_expression',
      'method_reference',
      'explicit_constructor_invocation',
    ],
    branches: [
      'if_statement',
      'for_statement',
      'enhanced_for_statement',
      'while_statement',
      'do_statement',
      'switch_label',
      'catch_clause',
      'ternary_expression',
    ],
    strings: ['string_literal'],
  },

  definition(node) {
    if (node.type === 'static_initializer') return { name: '<clinit>', body: linesOf(node) };
    const name = node.childForFieldName('name')?.text;
    if (!name || !node.childForFieldName('body')) return undefined;
    // A record's compact constructor takes the record's components.
    const declaring = node.type === 'compact_constructor_declaration' ? node.parent?.parent : node;
    return {
      name,
      parameters: parameterTypes(declaring?.childForFieldName('parameters')),
      isConstructor: node.type !== 'method_declaration',
      body: linesOf(node),
    };
  },

  scope(node) {
    if (node.type === 'class_body') return anonymousScope(node.parent);
    const name = node.childForFieldName('name')?.text;
    return name ? { name, supertypes: supertypesOf(node) } : undefined;
  },

  calls(node) {
    const argumentCount = node
      .childForFieldName('arguments')
      ?.namedChildren.filter((child) => !child.isExtra).length;
    if (node.type === 'method_invocation') {
      const name = node.childForFieldName('name')?.text ?? '';
      return [{ name, receiver: plainName(node.childForFieldName('object')), argumentCount }];
    }
    if (node.type === 'method_reference') {
      const [receiver, name] = [typeName(node.firstChild), node.lastChild?.text ?? ''];
      return [{ name: name === 'new' ? receiver : name, receiver, argumentCount }];
    }
    const name =
      node.type === 'object_creation_expression'
        ? typeName(node.childForFieldName('type'))
        : chainedType(node);
    return name ? [{ name, receiver: name, argumentCount }] : [];
  },

  isTestPath: isJvmTestPath,

  testFiles(test) {
    const { folders, types } = jvmTestClass(test);
    return types[0] ? [[...folders, `${types[0]}.java`].join('/')] : [];
  },

  isTest: (method, test) => namesJvmTest(method.name, test),
  parseTrace: (trace) => parseJvmTrace(trace, '.java'),
};

function parameterTypes(list: Node | null | undefined): string[] {
  return (list?.namedChildren ?? []).flatMap((parameter) => {
    if (parameter.type === 'spread_parameter') {
      return `${typeName(parameter.namedChildren.find((child) => child.type !== 'modifiers'))}...`;
    }
    if (parameter.type !== 'formal_parameter') return [];
    return (
      typeName(parameter.childForFieldName('type')) + (parameter.childForFieldName('dimensions')?.text ?? '')
    );
  });
}

/** Without its package or type arguments. */
function typeName(node: Node | null | undefined): string {
  return (node?.text ?? '').replace(/<.*>/s, '').replace(/^.*\./s, '').trim();
}

function supertypesOf(declaration: Node): string[] {
  return declaration.namedChildren
    .filter((child) => ['superclass', 'super_interfaces', 'extends_interfaces'].includes(child.type))
    .flatMap((clause) => clause.namedChildren)
    .flatMap((type) => (type.type === 'type_list' ? type.namedChildren : [type]))
    .map(typeName);
}

function anonymousScope(holder: Node | null): { name: string; supertypes: string[] } | undefined {
  if (holder?.type === 'enum_constant')
    return { name: holder.childForFieldName('name')?.text ?? '', supertypes: [] };
  if (holder?.type !== 'object_creation_expression') return undefined;
  const type = typeName(holder.childForFieldName('type'));
  return { name: `(anonymous ${type})`, supertypes: [type] };
}

/** The class whose constructor `this(…)` or `super(…)` runs. */
function chainedType(invocation: Node): string {
  const declaration = invocation.parent?.parent?.parent?.parent;
  return invocation.childForFieldName('constructor')?.type === 'super'
    ? typeName(declaration?.childForFieldName('superclass')?.firstNamedChild)
    : (invocation.parent?.parent?.childForFieldName('name')?.text ?? '');
}
