import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import type { CompleteRun } from '../../model/test-run.js';
import type { RunContext } from '../tool.js';
import { JVM_EXTENSIONS, packageOf } from './packages.js';

/** A class's name, with slashes, to the folders and jars that the agent saw it come from. */
export type Origins = Map<string, string[]>;

export function readOrigins({ scratch }: RunContext): Origins {
  const origins: Origins = new Map();
  for (const file of readdirSync(scratch).filter((name) => name.endsWith('.origins'))) {
    for (const row of readFileSync(join(scratch, file), 'utf8').split('\n')) {
      const [name = '', url] = row.split('\t');
      if (url !== undefined) origins.set(name, [...(origins.get(name) ?? []), unescape(url)]);
    }
  }
  return origins;
}

/** Whether every class that has its source in the workspace came from the sandbox's own build. */
export function whoseCodeRan(
  origins: Origins,
  context: RunContext,
): Pick<CompleteRun, 'ranSandbox' | 'doubt'> {
  const top = `${context.sandbox.top.replaceAll('\\', '/')}/`;
  const isBuiltHere = (url: string) => url.includes(top) && !isInRepository(url);
  let hasRunOwn = false;
  for (const [name, urls] of origins) {
    const isOwn = urls.some(isBuiltHere);
    const source = isOwn ? undefined : sourceOf(name, context);
    hasRunOwn ||= isOwn;
    if (source === undefined) continue;
    const place = urls[0]?.replace(/^(jar:)?file:/, '').replace(top, '') ?? '';
    return {
      ranSandbox: false,
      doubt: `The tests took the code of ${source} from ${place}, not from this checkout.`,
    };
  }
  return hasRunOwn
    ? { ranSandbox: true }
    : { doubt: "farloc's agent saw none of the project's classes load." };
}

/** `artifact/version/artifact-….jar`: CI often keeps the local repository within the workspace. */
function isInRepository(url: string): boolean {
  const [artifact = '', version = '', file = ''] = url.split('/').slice(-3);
  return file.startsWith(`${artifact}-${version.replace(/SNAPSHOT$/, '')}`) && file.endsWith('.jar');
}

function sourceOf(name: string, { resolve, workspace }: RunContext): string | undefined {
  const packageName = name.split('/').slice(0, -1).join('.');
  return [...JVM_EXTENSIONS.map((extension) => `${name}.${extension}`), name.replace(/(Kt)?$/, '.kt')]
    .map((spelling) => resolve(spelling))
    .flatMap((found) => (found.kind === 'missing' ? [] : found.kind === 'found' ? found.path : found.paths))
    .find((path) => packageOf(workspace, path) === packageName);
}
