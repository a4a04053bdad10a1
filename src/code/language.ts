import type { Node } from 'web-tree-sitter';
import type { Call, Span, Unit } from '../model/unit.js';

/** A function, method or constructor. */
export interface Method extends Unit {
  /** The body is on the line that defines it, as in a one-line `def`, so its coverage proves no call. */
  runsWhenDefined: boolean;
  /** Where its docstring is, if it has one. */
  docstring?: Span;
}

export interface Frame {
  /** The source file as far as the trace tells: absolute, relative, or a package path such as `com/acme/Cart.java`. */
  file: string;
  line: number | undefined;
  /** The bare function name, if the trace gives one. */
  name: string | undefined;
  /** Set where the name is surely that of the method that ran, so that it counts for more than the line. */
  isNameSure?: boolean;
  /** The frame as printed. */
  text: string;
}

/** One exception of a chain. */
export interface Thrown {
  /** The type and message as printed. */
  heading: string;
  /** Innermost first. */
  frames: Frame[];
}

/** A test as its report names it. */
export interface ReportedTest {
  name: string;
  className: string;
  file: string | undefined;
  trace: string;
}

/** What a definition node declares. */
export interface Definition {
  name: string;
  parameters?: string[];
  isConstructor?: boolean;
  /** Owners that the nesting does not show, such as a Go receiver. */
  owners?: string[];
  /** The node that spans the whole definition, decorators included, if not the node itself. */
  extent?: Node;
  body: Span;
  runsWhenDefined?: boolean;
  docstring?: Node | undefined;
  /** Functions that run for it without a call in its code, such as a pytest test's fixtures. */
  implicitCalls?: string[];
}

/** Everything that farloc knows about one language. */
export interface Language {
  name: string;
  /** Languages with one runtime call each other, so a test in one may fail through a bug in another. */
  runtime: string;
  /** File extension to the module specifier of its WASM grammar. */
  grammars: Readonly<Record<string, string>>;
  /** Whether statements outside any function run when a file is loaded. */
  runsTopLevel?: boolean;
  /** Works round faults of the grammar in a file that does not parse. Every character must keep its place. */
  repair?(text: string, parses: (snippet: string) => boolean): string;
  /** Syntax node types. Only these are handed to the functions below. */
  nodes: {
    definitions: readonly string[];
    scopes: readonly string[];
    calls: readonly string[];
    branches: readonly string[];
    strings: readonly string[];
  };
  /**
   * Undefined for a node that is no method of its own, such as an abstract method or an inline callback.
   * `outer` is the method around it.
   */
  definition(node: Node, outer: Method | undefined): Definition | undefined;
  /** The name that a class, object or test suite gives to what it holds, and the types it inherits from. */
  scope(node: Node): { name: string; supertypes: string[] } | undefined;
  calls(node: Node): Omit<Call, 'line'>[];
  isTestPath(path: string): boolean;
  /** Path endings at which the test's file may be found, best first. */
  testFiles(test: ReportedTest): string[];
  /** Where the report names no file: path endings to search for the test, best first. `testPaths` are this language's. */
  searchFiles?(test: ReportedTest, testPaths: readonly string[]): string[];
  /** Paths of other test files that a test file relies on, whether or not they exist. */
  supportFiles?(path: string): string[];
  /** Whether `method` is the test that the report names. */
  isTest(method: Method, test: ReportedTest): boolean;
  /** The exception that ended the test, then its causes. Empty when the text is not in this language's format. */
  parseTrace(trace: string): Thrown[];
}
