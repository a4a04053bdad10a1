import { createHash } from 'node:crypto';
import { cpSync, existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Exit, RunContext } from '../tool.js';
import { allPackages, installedFile, packagesAbove, type Package } from './packages.js';
import { mapOfFile, textOf } from './source-maps.js';

const BUILD_SCRIPTS = ['build', 'compile', 'pretest', 'prepare', 'prepack'];
const OUTPUT_FOLDER = /^(dist|build|out)\//;
const WRITTEN_BY_TESTS = /^(__tests__|tests?|specs?|fixtures?|te?mp)\//;
const SOURCE = /(?<!\.d)\.([cm]?[jt]sx?|vue|svelte)$/;
const TEST = /(^|\/)(__tests__|tests?|specs?)\/|[._-](test|spec)\.\w+$/;
const SHARED_SETTINGS = /^(tsconfig[\w.-]*\.json|\.babelrc|babel\.config\.\w+)$/;
/** A checkout writes `dist/` and `src/` within moments of each other, whatever they hold. */
const CHECKOUT_MS = 2000;
/** pnpm would otherwise install into the sandbox, and so through its links. */
const NO_INSTALL = {
  npm_config_verify_deps_before_run: 'false',
  pnpm_config_verify_deps_before_run: 'false',
};

/** Whether a script that ran is a build's output, not a source. */
export function isBuilt(path: string, context: RunContext): boolean {
  const { sandbox, files } = context;
  const [owner] = packagesAbove(path, context);
  const file = join(sandbox.root, path);
  if (!owner || /(^|\/)\./.test(path) || !existsSync(file)) return false;
  const inPackage = posix.relative(`/${owner.folder}`, `/${path}`);
  if (!files.has(path) && !sandbox.patched.has(path) && !WRITTEN_BY_TESTS.test(inPackage)) return true;
  if ('build' in owner.scripts && liesBesideSource(inPackage, join(sandbox.root, owner.folder))) return true;
  return mapOfFile(file)?.files.some((source) => source !== file && existsSync(source)) ?? false;
}

/** For output that is committed. `lib/` is as often written by hand, so it needs a source of the same name. */
function liesBesideSource(inPackage: string, folder: string): boolean {
  const has = (path: string) => existsSync(join(folder, path));
  if (OUTPUT_FOLDER.test(inPackage)) return ['src', 'source', 'lib'].some(has);
  const stem = /^(?:lib|cjs|esm?)\/(.+)\.[cm]?js$/.exec(inPackage)?.[1];
  return stem !== undefined && ['js', 'jsx', 'ts', 'tsx'].some((ending) => has(`src/${stem}.${ending}`));
}

/** The files that a package's output may have been built from. */
export function sourcesOf(folder: string, context: RunContext): string[] {
  return [...context.files].filter(
    (path) =>
      SOURCE.test(path) &&
      (folder === '.' || path.startsWith(`${folder}/`)) &&
      !TEST.test(posix.relative(`/${folder}`, `/${path}`)) &&
      packagesAbove(path, context)[0]?.folder === folder &&
      !isBuilt(path, context),
  );
}

interface Output {
  owner: Package;
  /** Those of its built files that tests have loaded. */
  files: Set<string>;
  /** Stands for the patches that it was built with. */
  builtFrom: string | undefined;
  /** Why it cannot follow its sources. */
  problem?: string;
}

/** Keeps the built output that tests import in step with the sandbox's sources. One for each sandbox. */
export class BuiltOutput {
  /** The packages whose output in the checkout was not built from its sources, in a way that matters. */
  readonly stale = new Set<string>();
  private readonly outputs = new Map<string, Output>();
  private readonly seen = new Set<string>();

  /** Takes note of the scripts that a run loaded. Gives the packages that are new and may be older than their sources. */
  learn(loaded: readonly string[], context: RunContext): string[] {
    const known = new Set(this.outputs.keys());
    for (const path of loaded.filter((it) => !this.seen.has(it))) {
      this.seen.add(path);
      const [owner] = packagesAbove(path, context);
      if (owner && isBuilt(path, context)) this.outputOf(owner).files.add(path);
    }
    const added = [...this.outputs.values()].filter(({ owner }) => !known.has(owner.folder));
    return added.filter((output) => mayBeStale(output, context)).map(({ owner }) => owner.folder);
  }

  /**
   * Builds every package that patches have outdated. Gives the exit of a build that failed.
   * With the patches gone it builds again: the checkout's output may be stale, and a patch would get the credit for a build.
   */
  async update(context: RunContext): Promise<{ hasBuilt: boolean; failed?: Exit }> {
    const builders = new Set<string>();
    for (const output of this.inBuildOrder(context)) {
      const wanted = this.patchesOf(output, context);
      const builder = builderOf(output.owner, context);
      if (output.builtFrom === wanted || output.problem !== undefined || !builder) continue;
      output.builtFrom = undefined;
      const exit = builders.has(builder.folder) ? undefined : await build(builder, context);
      if (exit && exit.code !== 0) return { hasBuilt: true, failed: exit };
      builders.add(builder.folder);
      output.builtFrom = wanted;
    }
    return { hasBuilt: builders.size > 0 };
  }

  /** Builds these packages from the sources as they are, and says whether any file that the tests load came out different. */
  async refresh(folders: readonly string[], context: RunContext): Promise<boolean> {
    let hasChanged = false;
    for (const output of this.inBuildOrder(context).filter(({ owner }) => folders.includes(owner.folder))) {
      const builder = builderOf(output.owner, context);
      const texts = () =>
        [...output.files].map((path) => textOf(join(context.sandbox.root, path))).join('\n');
      const before = texts();
      if (builder && (await build(builder, context)).code === 0) {
        hasChanged ||= texts() !== before;
        continue;
      }
      if (builder) restore(output, context);
      output.problem = builder ? 'its build fails in a copy of the workspace' : undefined;
      if (freshnessByMap(output, context) === false) this.stale.add(output.owner.folder);
    }
    return hasChanged;
  }

  /** Why the tests did not run the sandbox's sources, if they did not. */
  doubt(context: RunContext): string | undefined {
    for (const output of this.outputs.values()) {
      const [file] = output.files;
      if (file === undefined) continue;
      if (this.stale.has(output.owner.folder))
        return `The tests import ${file}, which is older than its source. Build it before the tests run.`;
      if (output.builtFrom !== this.patchesOf(output, context))
        return `The tests import ${file}, and ${output.problem ?? 'its package has no build script'}.`;
    }
    return undefined;
  }

  private outputOf(owner: Package): Output {
    const output = this.outputs.get(owner.folder) ?? { owner, files: new Set(), builtFrom: '' };
    this.outputs.set(owner.folder, output);
    return output;
  }

  /** With the workspace's packages that they depend on, which a bundler may have copied into them. */
  private inBuildOrder(context: RunContext): Output[] {
    const loaded = [...this.outputs.values()].filter(({ files }) => files.size > 0);
    const ordered = loaded.flatMap(({ owner }) => withDependencies(owner, context));
    return [...new Set(ordered)].map((owner) => this.outputOf(owner));
  }

  private patchesOf({ owner, files }: Output, context: RunContext): string {
    // A package whose own output the tests load was not copied into this one.
    const inputs = withDependencies(owner, context).filter(
      (it) => it === owner || !this.outputs.get(it.folder)?.files.size,
    );
    const buildsTests = [...files].some((path) => TEST.test(path));
    const isInput = (path: string) =>
      SHARED_SETTINGS.test(posix.basename(path)) ||
      (inputs.some((it) => it === packagesAbove(path, context)[0]) &&
        !path.endsWith('.md') &&
        (buildsTests || !TEST.test(posix.relative(`/${owner.folder}`, `/${path}`))));
    const digest = (path: string) =>
      createHash('sha256')
        .update(textOf(join(context.sandbox.root, path)) ?? '\0')
        .digest('hex');
    return [...context.sandbox.patched]
      .filter(isInput)
      .sort()
      .map((path) => `${path} ${digest(path)}`)
      .join('\n');
  }
}

/** Dependencies first. */
function withDependencies(owner: Package, context: RunContext): Package[] {
  const packages = allPackages(context);
  const [entered, ordered] = [new Set<Package>(), new Array<Package>()];
  const visit = (one: Package) => {
    if (entered.has(one)) return;
    entered.add(one);
    packages.filter(({ name }) => name !== undefined && name in one.dependencies).forEach(visit);
    ordered.push(one);
  };
  visit(owner);
  return ordered;
}

/** The package itself, or the one around it that builds it. */
function builderOf(owner: Package, context: RunContext): Package | undefined {
  return packagesAbove(posix.join(owner.folder, 'package.json'), context).find(
    (it) => buildScriptOf(it) !== undefined || /\btsc\b/.test(it.scripts.test ?? ''),
  );
}

/** `prepare` often only installs git hooks, and `pretest` only lints. */
function buildScriptOf({ scripts }: Package): string | undefined {
  const builds = /\b(build|compile|tsc|tsup|tsdown|tshy|babel|rollup|esbuild|webpack|unbuild|swc)\b/;
  return BUILD_SCRIPTS.find((name) => name in scripts && builds.test(`${name} ${scripts[name] ?? ''}`));
}

function build(builder: Package, context: RunContext): Promise<Exit> {
  const [script, folder] = [buildScriptOf(builder), join(context.sandbox.root, builder.folder)];
  context.log.info(
    `Building ${builder.name ?? builder.folder} with ${script ? `its script "${script}"` : 'tsc'}.`,
  );
  if (script === undefined)
    return context.run({
      program: 'node',
      args: [installedFile('typescript', 'bin/tsc', folder), '--build', folder],
    });
  return context.run({ program: 'npm', args: ['--prefix', folder, 'run', script], env: NO_INSTALL });
}

/** A build that failed may have emptied its output folder first. */
function restore({ owner, files }: Output, { sandbox, workspace }: RunContext): void {
  const tops = [...files].map(
    (path) => posix.relative(`/${owner.folder}`, `/${path}`).split('/', 1)[0] ?? '',
  );
  for (const path of new Set(tops.map((top) => posix.join(owner.folder, top))))
    cpSync(join(workspace.root, path), join(sandbox.root, path), {
      recursive: true,
      preserveTimestamps: true,
    });
}

function mayBeStale(output: Output, context: RunContext): boolean {
  const isFresh = freshnessByMap(output, context);
  if (isFresh !== undefined) return !isFresh;
  const timeOf = (path: string) =>
    statSync(join(context.workspace.root, path), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  const built = Math.min(...[...output.files].map(timeOf));
  return sourcesOf(output.owner.folder, context).some((path) => timeOf(path) > built - CHECKOUT_MS);
}

/** Undefined unless the maps hold the text of their sources. */
function freshnessByMap({ files }: Output, { workspace }: RunContext): boolean | undefined {
  const verdicts = [...files].flatMap((path) => {
    const mapped = mapOfFile(join(workspace.root, path));
    return (mapped?.files ?? [path]).flatMap((source, index) => {
      const [then, now] = [mapped?.map.sourcesContent?.[index], textOf(source)];
      if (source.includes('node_modules') || (mapped && now === undefined)) return [];
      return [typeof then === 'string' ? then === now : undefined];
    });
  });
  if (verdicts.includes(false)) return false;
  return verdicts.length === 0 || verdicts.includes(undefined) ? undefined : true;
}
