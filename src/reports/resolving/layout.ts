import { posix } from 'node:path';
import type { Workspace } from '../../system/workspace.js';
import { PROJECT_FILES, textOrEmpty } from '../project-files.js';
import { SuffixIndex, type IndexedFile } from './suffix-index.js';

interface Anchored {
  atRoot: IndexedFile[];
  inModule: IndexedFile[];
}

/** How the workspace's files are arranged in modules and packages. */
export class Layout {
  readonly index: SuffixIndex;
  /** Each go.mod's import path and folder, the longest import path first. */
  readonly goModules: { importPath: string; folder: readonly string[] }[];
  private readonly modules: Set<string>;
  private readonly packages = new Map<string, string | undefined>();
  private readonly moduleNames = new Map<string, string[]>();
  private readonly anchoredByLevel = new Map<readonly IndexedFile[], Anchored>();

  constructor(
    readonly workspace: Workspace,
    paths: readonly string[],
  ) {
    this.index = new SuffixIndex(paths);
    const projectFiles = PROJECT_FILES.flatMap((name) => this.index.endingWith([name]));
    this.modules = new Set(['', ...projectFiles.map(({ segments }) => segments.slice(0, -1).join('/'))]);
    this.goModules = this.index
      .endingWith(['go.mod'])
      .flatMap(({ path, segments }) => {
        const importPath = /^[ \t]*module[ \t]+"?([^\s"]+)/m.exec(textOrEmpty(workspace, path))?.[1];
        return importPath === undefined ? [] : [{ importPath, folder: segments.slice(0, -1) }];
      })
      .sort((a, b) => b.importPath.length - a.importPath.length);
  }

  isModule(folder: readonly string[]): boolean {
    return this.modules.has(folder.join('/'));
  }

  /** A module's folder, or its src or lib. */
  isSourceRoot(folder: readonly string[]): boolean {
    return (
      this.isModule(folder) || (/^(src|lib)$/.test(folder.at(-1) ?? '') && this.isModule(folder.slice(0, -1)))
    );
  }

  /** The files of one level of the index whose last `depth` segments start at the root, or at a module. */
  anchored(level: readonly IndexedFile[], depth: number): Anchored {
    const anchored = this.anchoredByLevel.get(level) ?? {
      atRoot: level.filter(({ segments }) => segments.length === depth),
      inModule: level.filter(({ segments }) => {
        const folder = segments.slice(0, -depth);
        return depth > 1 ? this.isSourceRoot(folder) : this.isModule(folder);
      }),
    };
    this.anchoredByLevel.set(level, anchored);
    return anchored;
  }

  /** The folder of the innermost module that holds the file. */
  moduleOf({ segments }: IndexedFile): string {
    const folder = segments.slice(0, -1);
    while (!this.isModule(folder)) folder.pop();
    return folder.join('/');
  }

  /** What a report may call the file's module: its Maven artifact, or its folder. */
  moduleNamesOf(file: IndexedFile): string[] {
    const module = this.moduleOf(file);
    let names = this.moduleNames.get(module);
    if (!names) {
      const pom = textOrEmpty(this.workspace, posix.join(module, 'pom.xml')).replace(
        /<parent>.*?<\/parent>/s,
        '',
      );
      names = [...(/<artifactId>\s*([^<\s]+)/.exec(pom)?.slice(1) ?? []), posix.basename(module)];
      this.moduleNames.set(module, names);
    }
    return names;
  }

  /** The package that a JVM source declares, as a path. */
  packageOf({ path }: IndexedFile): string | undefined {
    if (!this.packages.has(path)) {
      const name = /^[ \t]*package[ \t]+([\p{L}\p{N}_$.`]+)/mu.exec(textOrEmpty(this.workspace, path))?.[1];
      this.packages.set(path, name?.replaceAll('`', '').split('.').join('/'));
    }
    return this.packages.get(path);
  }
}
