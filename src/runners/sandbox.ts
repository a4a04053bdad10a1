import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Sandbox } from '../model/test-run.js';
import { UserError } from '../system/errors.js';
import { git } from '../system/git.js';
import { planCopy, SANDBOX_PREFIX, type CopyPlan, type Entry, type Limits } from './copy-plan.js';

/** Longer than any run lasts, so a sandbox of this age was left by a process that was killed. */
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;
/** What may follow a folder's path without making it another folder's name. */
const END_OF_NAME = /^($|[/\\\s"',:;])/;

/** Workspace path to content. Null removes the file. */
export type FileContents = ReadonlyMap<string, Buffer | null>;

/** Copies the workspace, or the repository around it, to a temporary folder. The caller must `remove` it. */
export async function openSandbox(workspaceRoot: string, limits?: Limits): Promise<SandboxCopy> {
  removeAbandoned();
  const repository = await repositoryOf(workspaceRoot);
  const planned = async (top: string) => ({ top, plan: await planCopy(top, limits) });
  const { top, plan } = await planned(repository ?? workspaceRoot).catch(() => planned(workspaceRoot));
  const sandbox = new SandboxCopy(workspaceRoot, top, plan);
  try {
    mkdirSync(sandbox.top);
    for (const entry of plan.entries) copyEntry(entry, sandbox);
    if (top === repository) await shareRepository(sandbox);
    return sandbox;
  } catch (error) {
    sandbox.remove();
    throw error;
  }
}

export class SandboxCopy implements Sandbox {
  /** Holds the copy, and has room for other temporary files. */
  readonly home = realpathSync.native(mkdtempSync(join(tmpdir(), SANDBOX_PREFIX)));
  readonly top: string;
  readonly root: string;
  readonly leftOut: readonly string[];
  /** Git-ignored files and folders that were too large to copy. */
  readonly omitted: readonly string[];
  patched: ReadonlySet<string> = new Set();
  revision = 0;
  private readonly originals = new Map<string, { content: Buffer | null; mode: number; second: number }>();

  constructor(
    private readonly checkoutRoot: string,
    readonly checkoutTop: string,
    { installed, omitted }: CopyPlan,
  ) {
    // Some builds take their name from their folder's.
    this.top = join(mkdtempSync(join(this.home, 'copy-')), basename(checkoutTop) || 'workspace');
    this.root = join(this.top, relative(checkoutTop, checkoutRoot));
    const fromRoot = (path: string) => relative(checkoutRoot, join(checkoutTop, path)).replaceAll(sep, '/');
    this.leftOut = installed.map(fromRoot);
    this.omitted = omitted.map(fromRoot);
  }

  /** Gives these files their content, and every file that was set before its first content again. */
  set(files: FileContents): void {
    const written = [...new Set([...this.originals.keys(), ...files.keys()])]
      .map((path) => ({ path, content: files.has(path) ? files.get(path) : this.originalOf(path).content }))
      // A file may take the place of a folder that goes.
      .sort((a, b) => Number(Boolean(a.content)) - Number(Boolean(b.content)))
      .filter(({ path, content }) => this.write(path, content ?? null));
    if (written.length > 0) this.revision++;
    const differing = [...files].filter(([path, content]) => !isSame(content, this.originalOf(path).content));
    this.patched = new Set(differing.map(([path]) => path));
  }

  /** The text with the checkout's paths leading into the copy, but for those that the copy lacks. */
  inward(text: string): string {
    const lacking = [...this.leftOut, ...this.omitted].map((path) =>
      join(this.checkoutRoot, path).slice(this.checkoutTop.length),
    );
    const [first = '', ...rest] = text.split(this.checkoutTop);
    return rest.reduce((before, after) => {
      const stays =
        /[\w.]$/.test(before.replace(/(^|\s)-[A-Za-z]$/, '')) ||
        !END_OF_NAME.test(after) ||
        lacking.some((path) => after.startsWith(path) && END_OF_NAME.test(after.slice(path.length)));
      return before + (stays ? this.checkoutTop : this.top) + after;
    }, first);
  }

  /** The text with the copy's paths leading to the checkout. */
  outward(text: string): string {
    return text.replaceAll(this.top, () => this.checkoutTop);
  }

  remove(): void {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }

  private originalOf(path: string) {
    const known = this.originals.get(path);
    if (known) return known;
    const file = this.fileAt(path);
    const content = contentOf(file);
    const stats = content ? lstatSync(file) : undefined;
    const original = {
      content,
      mode: stats?.mode ?? 0o644,
      second: Math.floor((stats?.mtimeMs ?? 0) / 1000),
    };
    this.originals.set(path, original);
    return original;
  }

  /** Whether the file had to change. */
  private write(path: string, content: Buffer | null): boolean {
    const original = this.originalOf(path);
    const file = this.fileAt(path);
    if (isSame(content, contentOf(file))) return false;
    // Removed first, so that nothing is written through a link.
    rmSync(file, { force: true });
    if (!content) {
      removeEmptyFolders(dirname(file), this.root);
      return true;
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: original.mode, flag: 'wx' });
    // Some caches compare only a file's size and its time in whole seconds.
    const time = Math.max(Date.now() / 1000, original.second + 1);
    original.second = Math.floor(time);
    utimesSync(file, time, time);
    return true;
  }

  private fileAt(path: string): string {
    const file = join(this.root, path);
    const inTop = relative(this.top, join(realLocation(dirname(file)), basename(file)));
    if (!isWithin(this.top, join(this.top, inTop)) || inTop.split(sep).includes('.git')) {
      throw new UserError(`${path} leads out of the copy of the workspace, so it cannot be changed there.`);
    }
    return file;
  }
}

/** Undefined unless git tracks files of the workspace. */
async function repositoryOf(root: string): Promise<string | undefined> {
  try {
    const top = realpathSync.native((await git(root, ['rev-parse', '--show-toplevel'])).replace(/\n$/, ''));
    if (top === root) return top;
    return isWithin(top, root) && (await git(root, ['ls-files', '-z'])) !== '' ? top : undefined;
  } catch {
    return undefined;
  }
}

function copyEntry({ path, stats }: Entry, { top, checkoutTop }: Sandbox): void {
  const [from, to] = [join(checkoutTop, path), join(top, path)];
  try {
    if (stats.isDirectory()) mkdirSync(to, { recursive: true });
    if (stats.isFile()) {
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    }
    if (stats.isSymbolicLink()) {
      const target = realLocation(from);
      // Through a link to a folder above it, a test could reach the checkout.
      if (target !== checkoutTop && isWithin(target, checkoutTop)) return;
      symlinkSync(isWithin(checkoutTop, target) ? relative(dirname(from), target) || '.' : target, to);
    }
  } catch (error) {
    // The tests could not have read such a file either. A full disk is another matter.
    if (!['EACCES', 'EPERM', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/** A git folder of its own, for builds that ask git for a version. It borrows the objects, and has no hook or remote. */
async function shareRepository({ top, checkoutTop }: Sandbox): Promise<void> {
  const ask = (...args: string[]) => git(checkoutTop, args);
  const names = ['objects', 'HEAD', 'index', 'shallow', 'info/exclude'];
  const answer = await ask('rev-parse', ...names.flatMap((name) => ['--git-path', name]));
  const [objects = '', ...files] = answer.split('\n').map((path) => resolve(checkoutTop, path));
  const folder = join(top, '.git');
  for (const name of ['objects/info', 'objects/pack', 'refs/heads', 'refs/tags', 'info']) {
    mkdirSync(join(folder, name), { recursive: true });
  }
  names.slice(1).forEach((name, position) => {
    const file = files[position] ?? '';
    if (!existsSync(file)) return;
    copyFileSync(file, join(folder, name));
    chmodSync(join(folder, name), 0o644);
  });
  writeFileSync(join(folder, 'objects/info/alternates'), `${objects}\n`);
  writeFileSync(join(folder, 'config'), '[core]\n\trepositoryformatversion = 0\n\tbare = false\n');
  writeFileSync(join(folder, 'packed-refs'), await ask('for-each-ref', '--format=%(objectname) %(refname)'));
}

/** Where a write to the path would go, even if that does not exist yet. */
function realLocation(path: string, linksLeft = 40): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const folder = realLocation(dirname(path), linksLeft);
    const here = join(folder, basename(path));
    const isLink = linksLeft > 0 && statsOf(here)?.isSymbolicLink();
    return isLink ? realLocation(resolve(folder, readlinkSync(here)), linksLeft - 1) : here;
  }
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function statsOf(path: string) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

function contentOf(file: string): Buffer | null {
  return statsOf(file)?.isFile() ? readFileSync(file) : null;
}

function isSame(a: Buffer | null, b: Buffer | null): boolean {
  return a && b ? a.equals(b) : a === b;
}

/** Python takes even an empty folder for a package. */
function removeEmptyFolders(folder: string, root: string): void {
  if (folder === root || !statsOf(folder)?.isDirectory() || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder), root);
}

function removeAbandoned(): void {
  for (const name of readdirSync(tmpdir()).filter((one) => one.startsWith(SANDBOX_PREFIX))) {
    const folder = join(tmpdir(), name);
    const stats = statsOf(folder);
    if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) continue;
    try {
      if (Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) rmSync(folder, { recursive: true });
    } catch {
      // Another run may be removing it too.
    }
  }
}
