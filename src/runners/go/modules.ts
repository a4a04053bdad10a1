import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Sandbox } from '../../model/test-run.js';
import type { RunContext } from '../tool.js';

/** The folder that ends a `use` or `replace` line. Go tells it from a module by how it starts. */
const FOLDER = /(?<=^|\s)(?:"((?:\.\.?|[A-Z]:)?[\\/][^"\n]*)"|(\.\.?|(?:\.\.?|[A-Z]:)?[\\/]\S*))$/;

export interface Redirection {
  env: NodeJS.ProcessEnv;
  /** Files of the sandbox, and the files that Go is to read in their place. */
  overlay: Record<string, string>;
}

/**
 * In the sandbox, a `replace` or `use` that leads out of the repository would lead nowhere, and an absolute one would
 * lead back to the checkout. Go is given copies of such files, since the sandbox's own belong to the experiment.
 */
export function redirectModules(context: RunContext, env: NodeJS.ProcessEnv): Redirection {
  const { sandbox, files, scratch } = context;
  const overlay: Record<string, string> = {};
  // Go then reads no replacement, and checks that go.mod spells them as vendor/ does.
  const isVendored = (folder: string) => existsSync(join(folder, 'vendor', 'modules.txt'));
  for (const [position, path] of [...files].filter((file) => posix.basename(file) === 'go.mod').entries()) {
    const file = join(sandbox.root, path);
    const text = existsSync(file) && !isVendored(dirname(file)) ? redirected(file, sandbox) : undefined;
    if (text !== undefined) writeFileSync((overlay[file] = join(scratch, `${position}.mod`)), text);
  }
  const work = workFileOf(context, env);
  const text = work && !isVendored(dirname(work)) ? redirected(work, sandbox) : undefined;
  if (!work || text === undefined) return { env: {}, overlay };
  const copy = join(scratch, 'go.work');
  writeFileSync(copy, text);
  if (existsSync(`${work}.sum`)) copyFileSync(`${work}.sum`, `${copy}.sum`);
  return { env: { GOWORK: copy }, overlay };
}

/** In the sandbox, or above the repository. */
function workFileOf({ sandbox, folder }: RunContext, { GOWORK }: NodeJS.ProcessEnv): string | undefined {
  if (GOWORK && GOWORK !== 'auto') return isAbsolute(GOWORK) && existsSync(GOWORK) ? GOWORK : undefined;
  const above = (start: string): string[] => [
    start,
    ...(dirname(start) === start ? [] : above(dirname(start))),
  ];
  const folders = above(moved(folder, sandbox.top, sandbox.checkoutTop));
  return folders.map((one) => join(moved(one, sandbox.checkoutTop, sandbox.top), 'go.work')).find(existsSync);
}

/** The file's text with every folder absolute. Undefined if it works in the sandbox as it is. */
function redirected(file: string, { top, checkoutTop }: Sandbox): string | undefined {
  const original = moved(file, top, checkoutTop);
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => {
      const code = line.replace(/(^|\s)\/\/.*/, '').trimEnd();
      const [found = '', quoted, plain] = FOLDER.exec(code) ?? [];
      const folder = quoted?.replaceAll('\\\\', '\\') ?? plain;
      if (folder === undefined) return { line, isMoved: false };
      const target = moved(resolve(dirname(original), folder), checkoutTop, top);
      const isMoved = target !== resolve(dirname(file), folder);
      return { line: `${code.slice(0, -found.length)}${JSON.stringify(target)}`, isMoved };
    });
  return lines.some(({ isMoved }) => isMoved) ? lines.map(({ line }) => line).join('\n') : undefined;
}

function moved(path: string, from: string, to: string): string {
  const way = relative(from, path);
  return way.split(sep)[0] === '..' || isAbsolute(way) ? path : join(to, way);
}
