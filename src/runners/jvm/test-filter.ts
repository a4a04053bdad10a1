import { posix } from 'node:path';
import type { FileTree, TestRef } from '../tool.js';
import { JVM_EXTENSIONS, isJvmSource, packageOf } from './packages.js';

const BINARY_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u;
/** `adds`, `adds()`, `adds(int)[2]`, `adds[2: a]`, and older Surefire's `adds{int}[2]`. */
const METHOD_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?=$|[([{])/u;
/** Kotlin and Spock name a method with a sentence. */
const SENTENCE_NAME = /^[^([]+/;
const NO_METHOD = /^(initializationError|classMethod|executionError)$/;

/** A test as Surefire and Gradle select it. The patterns hold only ASCII letters, digits and `_$.*`. */
export interface JvmTest {
  path: string;
  classPattern: string;
  /** Empty for the whole class. */
  methodPatterns: string[];
}

export function jvmTestOf(test: TestRef, tree: FileTree): JvmTest | undefined {
  const found = classOf(test, tree);
  if (!found) return undefined;
  const classPattern = found.name.split('.').map(toPattern).join('.');
  return { path: found.path, classPattern, methodPatterns: methodsOf(test, found.path).map(toPattern) };
}

/** The report's class, since it is the one that ran an inherited test; the source's if the report has a label. */
function classOf({ className, report, source }: TestRef, { resolve, workspace }: FileTree) {
  const declared = source && isJvmSource(source.path) && source.owners.length > 0 ? source : undefined;
  const outer = className.replace(/\$.*/, '').replaceAll('.', '/');
  const reported = (BINARY_NAME.test(className) ? JVM_EXTENSIONS : [])
    .map((extension) => resolve(`${outer}.${extension}`, { near: report }))
    .find((resolution) => resolution.kind === 'found')?.path;
  const inPackage = (path: string, name: string) =>
    [packageOf(workspace, path), name].filter(Boolean).join('.');
  if (reported === undefined) {
    return declared && { path: declared.path, name: inPackage(declared.path, declared.owners.join('$')) };
  }
  const simpleName = className.slice(className.lastIndexOf('.') + 1);
  // Some versions of Surefire report a nested class's test under the outer class.
  const isNested = declared?.path === reported && declared.owners[0] === simpleName;
  return { path: reported, name: inPackage(reported, isNested ? declared.owners.join('$') : simpleName) };
}

/** Both names are tried: the report's may be a label, and the source's may be a fixture. */
function methodsOf({ name, className, source }: TestRef, path: string): string[] {
  if (name === '' || name === className || NO_METHOD.test(name)) return [];
  const reported = (posix.extname(path) === '.java' ? METHOD_NAME : SENTENCE_NAME).exec(name)?.[0].trim();
  return [...new Set([reported, source?.name])].filter((method): method is string => Boolean(method));
}

/** Whatever a tool or a shell could read as syntax becomes a wildcard. */
function toPattern(name: string): string {
  return name.replace(/[^\w$]+/g, '*');
}
