import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import type { Coverage } from '../../model/test-run.js';
import { readGoProfile } from '../../reports/formats/go-profile.js';
import type { TestCase } from '../../reports/formats/junit.js';
import { textChunks } from '../../reports/reading/text-chunks.js';
import { hookFile } from '../../system/package-files.js';
import type { Exit, RunContext } from '../tool.js';
import type { Flags } from './flags.js';
import { redirectModules, type Redirection } from './modules.js';
import { PackageOutput } from './output.js';

const LISTED = '{{if .Module}}package\t{{.ImportPath}}\t{{.Dir}}\t{{.Module.Path}}{{end}}';

/** How to build and run one package's tests. */
export interface Recipe {
  program: string;
  /** The package's folder in the sandbox. */
  folder: string;
  /** As the reports name the package. */
  className: string;
  flags: Pick<Flags, 'build' | 'binary'>;
  env: NodeJS.ProcessEnv;
}

export interface Execution extends Exit {
  cases: TestCase[];
  hasCrashed: boolean;
  /** Undefined unless it was measured, and ended in order. */
  coverage: Coverage | undefined;
}

/** One package's test binary, which is built once and run as often as needed. */
export class TestBinary {
  private readonly scratch: string;
  private readonly redirection: Redirection;
  /** The workspace's folder of each package that the tests link, by import path. */
  private readonly folders = new Map<string, string>();
  private coverFlags: string[] = [];
  private files = 0;

  constructor(
    private readonly recipe: Recipe,
    private readonly context: RunContext,
  ) {
    this.scratch = mkdtempSync(join(context.scratch, 'go-'));
    this.redirection = redirectModules(
      { ...context, scratch: this.scratch },
      { ...context.env, ...recipe.env },
    );
  }

  /** `program` is undefined if the package does not compile, or has no test. */
  async build(): Promise<Exit & { program: string | undefined }> {
    if (this.context.measure) await this.listPackages();
    return this.compile({});
  }

  async execute(program: string, pattern: string): Promise<Execution> {
    const { recipe, context } = this;
    const output = new PackageOutput();
    const profile = context.measure ? this.newFile('out') : undefined;
    const own = [
      '-test.v',
      '-test.paniconexit0',
      `-test.run=${pattern}`,
      ...(profile ? [`-test.coverprofile=${profile}`] : []),
    ];
    const exit = await context.run({
      program,
      args: [...own, ...recipe.flags.binary],
      folder: recipe.folder,
      env: { ...recipe.env, PWD: recipe.folder },
      onLine: (line, stream) => (stream === 'stdout' ? output.add(line) : output.addError(line)),
    });
    const coverage = profile && existsSync(profile) ? this.coverageIn(profile) : undefined;
    return { ...exit, cases: output.cases(recipe.className), hasCrashed: output.hasCrashed, coverage };
  }

  /** A second binary, in which this top-level test writes its coverage even if it panics. */
  async buildForPanic(name: string): Promise<string | undefined> {
    const { folder } = this.recipe;
    for (const file of readdirSync(folder).filter((one) => one.endsWith('_test.go'))) {
      const text = readFileSync(join(folder, file), 'utf8');
      const packageName = /^package (\S+)/m.exec(text)?.[1];
      if (!name.startsWith('Test') || !packageName || !text.includes(`\nfunc ${name}(`)) continue;
      const [renamed, wrapper] = [this.newFile('go'), this.newFile('go')];
      writeFileSync(
        renamed,
        text.replaceAll(`\nfunc ${name}(`, () => `\nfunc farloc${name}(`),
      );
      const template = readFileSync(hookFile('go', 'coverage-at-panic.go.txt'), 'utf8');
      writeFileSync(
        wrapper,
        template.replace(/PACKAGE|TEST/g, (word) => (word === 'TEST' ? name : packageName)),
      );
      return (
        await this.compile({ [join(folder, file)]: renamed, [join(folder, 'farloc_test.go')]: wrapper })
      ).program;
    }
    return undefined;
  }

  private async compile(overlay: Redirection['overlay']): Promise<Exit & { program: string | undefined }> {
    const program = this.newFile('test.exe');
    const exit = await this.go(['test', '-c', '-vet=off', `-o=${program}`, ...this.coverFlags], overlay);
    return { ...exit, program: exit.code === 0 && existsSync(program) ? program : undefined };
  }

  /** By itself Go measures only the tests' own package. */
  private async listPackages(): Promise<void> {
    const modules = new Set<string>();
    await this.go(['list', '-e', '-deps', '-test', `-f=${LISTED}`], {}, (line) => {
      const [mark, importPath = '', folder = '', module = ''] = line.split('\t');
      const path = relative(this.context.sandbox.root, folder).replaceAll(sep, '/');
      if (mark !== 'package' || !folder.startsWith(this.context.sandbox.root) || /(^|\/)vendor\//.test(path))
        return;
      this.folders.set(importPath.replace(/ .*/, ''), path);
      modules.add(`${module}/...`);
    });
    this.coverFlags = modules.size > 0 ? [`-coverpkg=${[...modules].join(',')}`] : ['-cover'];
  }

  private go(
    words: readonly string[],
    more: Redirection['overlay'],
    onLine?: (line: string) => void,
  ): Promise<Exit> {
    const { program, folder, flags, env } = this.recipe;
    const overlay = { ...this.redirection.overlay, ...more };
    const file = Object.keys(overlay).length > 0 ? this.newFile('json') : undefined;
    if (file) writeFileSync(file, JSON.stringify({ Replace: overlay }));
    return this.context.run({
      program,
      args: [...words, ...flags.build, ...(file ? [`-overlay=${file}`] : []), '.'],
      folder,
      env: { ...env, ...this.redirection.env, PWD: folder },
      ...(onLine && { onLine }),
    });
  }

  private coverageIn(profile: string): Coverage | undefined {
    const coverage = new Map<string, ReadonlySet<number>>();
    for (const { path, covered } of readGoProfile(textChunks(profile)).files.values()) {
      const folder = this.folders.get(posix.dirname(path));
      if (folder !== undefined) coverage.set(posix.join(folder, posix.basename(path)), covered);
    }
    return coverage.size > 0 ? coverage : undefined;
  }

  private newFile(extension: string): string {
    return join(this.scratch, `${this.files++}.${extension}`);
  }
}
