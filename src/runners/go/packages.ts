import { posix } from 'node:path';
import type { Workspace } from '../../system/workspace.js';

const MODULE = /^module[ \t]+"?([^\s"]+)/m;
const TEST_FUNCTION = /^func (Test(?!Main\()[^\s(]*)\(/gm;
const CONSTRAINT = /^\/\/go:build (.*)/m;
/** Go sets these tags itself. */
const BUILT_IN_TAG =
  /^(linux|darwin|windows|unix|\w+bsd|amd64|arm64|arm|386|wasm|js|cgo|gc|gccgo|race|ignore|go1\.\d+)$/;

/** The Go packages of a workspace that have tests, as its files tell without running Go. */
export class Packages {
  private readonly modules: { name: string; folder: string }[];
  private readonly testFiles = new Map<string, string[]>();
  private readonly texts = new Map<string, string>();

  constructor(
    private readonly workspace: Workspace,
    files: Iterable<string>,
  ) {
    const paths = [...files];
    for (const path of paths.filter((file) => file.endsWith('_test.go'))) {
      const folder = posix.dirname(path);
      this.testFiles.set(folder, [...(this.testFiles.get(folder) ?? []), path]);
    }
    this.modules = paths
      .filter((path) => posix.basename(path) === 'go.mod')
      .map((path) => ({ name: MODULE.exec(this.textOf(path))?.[1] ?? '', folder: posix.dirname(path) }))
      .sort((a, b) => b.name.length - a.name.length);
  }

  /** The package's test files, and the folder of its module. */
  find(importPath: string): { module: string; files: string[] } | undefined {
    for (const { name, folder } of this.modules) {
      const isInside = `${importPath}/`.startsWith(`${name}/`);
      const files = isInside
        ? this.testFiles.get(posix.join(folder, `.${importPath.slice(name.length)}`))
        : undefined;
      if (files) return { module: folder, files };
    }
    return undefined;
  }

  testsIn(path: string): string[] {
    return [...this.textOf(path).matchAll(TEST_FUNCTION)].flatMap(([, name]) => name ?? []);
  }

  isConstrained(path: string): boolean {
    return CONSTRAINT.test(this.textOf(path));
  }

  /** The tags that a build must be given to take in this file. */
  tagsOf(path: string): string[] {
    const words = CONSTRAINT.exec(this.textOf(path))?.[1]?.match(/!?[\w.]+/g) ?? [];
    return words.filter((word) => !word.startsWith('!') && !BUILT_IN_TAG.test(word));
  }

  private textOf(path: string): string {
    try {
      const text = this.texts.get(path) ?? this.workspace.readText(path);
      this.texts.set(path, text);
      return text;
    } catch {
      // git lists a file that was deleted and not yet committed.
      return '';
    }
  }
}
