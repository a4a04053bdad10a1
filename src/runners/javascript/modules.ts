import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { FileTree, RunContext } from '../tool.js';
import { allPackages, packageIn } from './packages.js';
import { workspacePath } from './results.js';

/** Other names with a dot are caches, which tools then make afresh in the sandbox. */
const INSTALLED_DOT_FOLDERS = new Set(['.bin', '.pnpm', '.store', '.prisma']);
const LOCAL_RANGE = /^(file|workspace|link|portal):/;

/** Gives the sandbox its `node_modules`: links to what is installed, and to its own copies of the workspace's packages. */
export function linkModules(context: FileTree & Pick<RunContext, 'sandbox'>): void {
  const { sandbox, workspace } = context;
  const packages = allPackages(context);
  const folders = sandbox.leftOut.filter((path) => basename(path) === 'node_modules');
  for (const path of folders.filter((it) => !existsSync(join(sandbox.root, it)))) {
    const { dependencies = {} } = packageIn(dirname(path), context) ?? {};
    linkEach(join(workspace.root, path), join(sandbox.root, path), '', (name, real) => {
      const inCheckout = workspacePath(real, sandbox.checkoutTop);
      if (inCheckout && !inCheckout.split('/').includes('node_modules')) return join(sandbox.top, inCheckout);
      // Some package managers install a copy of a local package, which no undo would reach.
      const local = LOCAL_RANGE.test(dependencies[name] ?? '') && packages.find((it) => it.name === name);
      return local ? join(sandbox.root, local.folder) : real;
    });
  }
  linkOuterModules(context);
}

function linkEach(
  from: string,
  to: string,
  scope: string,
  targetOf: (name: string, real: string) => string,
): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from)) {
    const entry = join(from, name);
    if (!existsSync(entry) || (name.startsWith('.') && !INSTALLED_DOT_FOLDERS.has(name))) continue;
    const isFolder = statSync(entry).isDirectory();
    if (isFolder && scope === '' && (name.startsWith('@') || name === '.bin')) {
      linkEach(entry, join(to, name), `${name}/`, targetOf);
    } else if (isFolder || sep === '/') {
      // Windows links a folder for any user, but a file only for some.
      symlinkSync(targetOf(scope + name, realpathSync.native(entry)), join(to, name), 'junction');
    } else {
      copyFileSync(entry, join(to, name));
    }
  }
}

/** Node also looks above the checkout, where an image may have installed the dependencies. */
function linkOuterModules({ sandbox }: Pick<RunContext, 'sandbox'>): void {
  const link = join(dirname(sandbox.top), 'node_modules');
  for (
    let folder = sandbox.checkoutTop;
    dirname(folder) !== folder && !existsSync(link);
    folder = dirname(folder)
  ) {
    const outer = join(dirname(folder), 'node_modules');
    if (existsSync(outer)) linkEach(outer, link, '', (_, real) => real);
  }
}
