import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { changedVariables } from '../launches.js';
import type { Invocation, Watch, WatchContext } from '../tool.js';
import { INSIDE_TOOL, PRELOAD_NAME, writePreload } from './preload.js';
import { readJournals, recordsOf, type Journal, type Recorded } from './records.js';
import { resultsOf, workspacePath } from './results.js';
import { NODE_TOOLS } from './selection.js';

/** What a test tool or a coverage tool sets for one process, and a re-run must not inherit. */
const NOT_REPEATED = /^(NODE_(TEST_\w+|V8_COVERAGE|PRELOAD_\w+|CHANNEL_\w+)|NYC_\w+|FARLOC_\w+)$/;
const NYC_PRELOAD = /--require[ =]"?\S*node-preload\S*/g;

/** One preload watches all four tools, so only the first of them to be asked answers. */
export function watchNode(context: WatchContext): Watch | undefined {
  const { workspace, command, env, scratch } = context;
  if (env.NODE_OPTIONS?.includes(PRELOAD_NAME)) return undefined;
  const shimFolder = process.platform === 'win32' ? undefined : join(scratch, 'bin');
  const { option, records } = writePreload(scratch, NODE_TOOLS, { shimFolder });
  const added: NodeJS.ProcessEnv = { NODE_OPTIONS: `${option} ${env.NODE_OPTIONS ?? ''}`.trim() };
  if (env[INSIDE_TOOL]) added[INSIDE_TOOL] = '';
  if (shimFolder !== undefined) {
    writeShim(shimFolder, option);
    if (command.some((word) => word.includes('NODE_OPTIONS=')))
      added.PATH = `${shimFolder}:${env.PATH ?? ''}`;
  }
  return {
    env: added,
    finish() {
      const journals = readJournals(records);
      const invocations = journals.flatMap((journal) => invocationOf(journal, option, context) ?? []);
      return Promise.resolve({ results: resultsOf(journals, workspace.root), invocations });
    },
  };
}

function invocationOf(journal: Journal, option: string, context: WatchContext): Invocation | undefined {
  const [launch] = recordsOf('launch', journal);
  if (!launch?.canRepeat) return undefined;
  const { tool, folder, program, options, args, env } = launch;
  const changed = Object.entries(changedVariables(env, context)).filter(([name]) => !NOT_REPEATED.test(name));
  const NODE_OPTIONS = (env.NODE_OPTIONS ?? '').replaceAll(option, '').replace(NYC_PRELOAD, '').trim();
  const files = new Set(journal.map((record) => ('file' in record ? record.file : undefined)));
  return {
    ...{ tool, folder, program },
    args: [...options, ...nycRequires(launch), ...args],
    env: { ...Object.fromEntries(changed), NODE_OPTIONS },
    files: [...files].flatMap((file) => workspacePath(file, context.workspace.root) ?? []),
  };
}

/** A `node` that puts the preload back, for the PATH of a shell whose script sets NODE_OPTIONS. */
function writeShim(folder: string, option: string): void {
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  const script = [
    '#!/bin/sh',
    `preload=${quoted(option)} own=${quoted(`${folder}:`)}`,
    'case $NODE_OPTIONS in *"$preload"*) ;; *) export NODE_OPTIONS="$preload $NODE_OPTIONS" ;; esac',
    'while case $PATH in *"$own"*) ;; *) false ;; esac; do PATH=${PATH%%"$own"*}${PATH#*"$own"}; done',
    'exec node "$@"',
  ];
  mkdirSync(folder);
  writeFileSync(join(folder, 'node'), `${script.join('\n')}\n`, { mode: 0o755 });
}

/** A re-run goes without nyc, whose settings may be what loads the compiler for TypeScript. */
function nycRequires({ env }: Recorded<'launch'>): string[] {
  const { require: modules } = JSON.parse(env.NYC_CONFIG ?? '{}') as { require?: string | string[] };
  return [modules ?? []].flat().flatMap((name) => ['--require', name]);
}
