import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { walk } from '../../reports/reading/walk.js';
import { isJvmSource } from '../jvm/packages.js';
import type { RunContext } from '../tool.js';
import { outlineOf } from './outline.js';
import { moduleOf, modulesOf, withDependents } from './reactor.js';

const STATUS = 'maven-status/maven-compiler-plugin';
const TEST_OUTPUT = ['test-classes', 'generated-test-sources/test-annotations', `${STATUS}/testCompile`];
const ALL_OUTPUT = [
  ...TEST_OUTPUT,
  ...['classes', 'generated-sources/annotations', STATUS, 'kotlin-ic'],
  // These would say that what was unpacked into the classes is still there.
  'dependency-maven-plugin-markers',
];
const BUILD_SETTING = /(^|\/)(pom\.xml|lombok\.config|\.mvn\/.*)$/;
const PROSE = /\.(md|adoc|rst)$/;

/**
 * Keeps the sandbox's `target` folders true to its sources. Maven alone would keep the copy of a deleted resource, and
 * a constant inlined from another module; and for one changed line it would compile a whole module and its tests.
 */
export class BuildOutput {
  /** The patched files as the last run had them. */
  private seen = new Map<string, string | undefined>();
  /** Whether the next build has more to compile than the files whose classes are gone. */
  needsFullCheck = true;

  constructor(private readonly context: RunContext) {
    for (const { folder } of modulesOf(context)) this.adopt(folder);
  }

  /** Removes what the patches since the last run have made stale. */
  async refresh(): Promise<void> {
    const { sandbox, workspace } = this.context;
    const now = new Map([...sandbox.patched].map((path) => [path, contentOf(join(sandbox.root, path))]));
    for (const path of new Set([...this.seen.keys(), ...now.keys()])) {
      const [before, after] = [this.seen, now].map((state) =>
        state.has(path) ? state.get(path) : contentOf(join(workspace.root, path)),
      );
      if (before !== after) await this.invalidate(path, before, after);
    }
    this.seen = now;
  }

  /** The compiler plugin lists its sources by absolute path, and would take those of the copy for new ones. */
  private adopt(module: string): void {
    const { checkoutTop, top } = this.context.sandbox;
    for (const list of this.filesIn(module, STATUS).filter((file) => file.endsWith('inputFiles.lst'))) {
      writeFileSync(
        list,
        readFileSync(list, 'utf8').replaceAll(checkoutTop + sep, () => top + sep),
      );
    }
  }

  private async invalidate(
    path: string,
    before: string | undefined,
    after: string | undefined,
  ): Promise<void> {
    const module = moduleOf(path, this.context);
    if (module === undefined || (PROSE.test(path) && !path.includes('src/'))) return;
    const affected = withDependents(module, this.context);
    for (const one of affected) this.removeArchives(one);
    if (BUILD_SETTING.test(path)) this.wipe(affected, ['']);
    else if (!isJvmSource(path)) {
      // Any file may be a generator's input.
      if (this.hasGeneratedSources(module)) this.wipe(affected, ['']);
      else this.removeCopies(module, path);
    } else if (!this.hasProcessors(module) && (await keepsOutline(path, before, after))) {
      this.removeCopies(module, path.replace(/\.java$/, '.class'));
    } else this.wipe(affected, /(^|\/)src\/test\//.test(path) ? TEST_OUTPUT : ALL_OUTPUT);
  }

  private wipe(modules: readonly string[], folders: readonly string[]): void {
    this.needsFullCheck = true;
    for (const module of modules) {
      for (const folder of folders) rmSync(this.inTarget(module, folder), { recursive: true, force: true });
    }
  }

  /** Wherever the source folder is, a resource or a class keeps the end of its path. */
  private removeCopies(module: string, path: string): void {
    const segments = posix.relative(`/${module}`, `/${path}`).split('/');
    for (const output of ['classes', 'test-classes']) {
      for (let start = 0; start < segments.length; start++) {
        rmSync(this.inTarget(module, output, ...segments.slice(start)), { recursive: true, force: true });
      }
    }
  }

  /** Some versions of Maven prefer a module's old jar to its new classes. */
  private removeArchives(module: string): void {
    const target = this.inTarget(module);
    for (const name of existsSync(target) ? readdirSync(target) : []) {
      if (/\.[jw]ar$|^project-local-repo$/.test(name)) rmSync(join(target, name), { recursive: true });
    }
  }

  private hasGeneratedSources(module: string): boolean {
    return ['generated-sources', 'generated-test-sources'].some((folder) =>
      this.filesIn(module, folder).some(
        (file) => !/generated-[\w-]+[\\/](test-)?annotations[\\/]/.test(file),
      ),
    );
  }

  /** An annotation processor that writes files may need to see all the sources at once. */
  private hasProcessors(module: string): boolean {
    const created = this.filesIn(module, STATUS)
      .filter((file) => file.endsWith('createdFiles.lst'))
      .flatMap((list) => readFileSync(list, 'utf8').split(/\r?\n/));
    const generated = ['generated-sources/annotations', 'generated-test-sources/test-annotations'];
    return (
      created.some((file) => file !== '' && !file.endsWith('.class')) ||
      generated.some((folder) => this.filesIn(module, folder).length > 0)
    );
  }

  private filesIn(module: string, folder: string): string[] {
    const start = this.inTarget(module, folder);
    return [...walk(start, '', () => false)].map((path) => join(start, path));
  }

  private inTarget(module: string, ...segments: string[]): string {
    return join(this.context.sandbox.root, module, 'target', ...segments);
  }
}

async function keepsOutline(
  path: string,
  before: string | undefined,
  after: string | undefined,
): Promise<boolean> {
  if (!path.endsWith('.java') || before === undefined || after === undefined) return false;
  const outline = await outlineOf(before);
  return outline !== undefined && outline === (await outlineOf(after));
}

/** In an encoding that loses no byte. */
function contentOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'latin1');
  } catch {
    return undefined;
  }
}
