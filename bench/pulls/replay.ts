import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { deserialize, serialize } from 'node:v8';
import { parseOptions } from '../../src/config/parse.js';
import type { Options } from '../../src/config/schema.js';
import type { Diagnosis } from '../../src/model/diagnosis.js';
import { locate, standardParts, type Host, type Parts } from '../../src/pipeline/locate.js';
import { runTestCommand, type Build } from '../../src/pipeline/run-tests.js';
import { UserError } from '../../src/system/errors.js';
import { silentLog } from '../../src/system/log.js';
import { benchFolder } from '../cases.js';
import type { Pull } from './case.js';

/** What each mode gives `farloc` beyond its defaults. */
export const MODES = {
  'quick-start': { rerun: 'auto' },
  'no-proof': { rerun: 'auto', prove: 'false' },
  'no-rerun': { rerun: 'off' },
};
export type Mode = keyof typeof MODES;

/** The parts that run no test. Every other part's results are recorded. */
export type Models = Pick<Parts, 'loadRankerModel' | 'loadEncoder' | 'createLlm'>;
const MODEL_PARTS = new Set<string>([
  'loadRankerModel',
  'loadEncoder',
  'createLlm',
] satisfies (keyof Models)[]);

const PROOF_PARTS = new Set<string>(['askBase', 'prove'] satisfies (keyof Parts)[]);

/** What the tests did in one `farloc run` of a case. */
interface Recording {
  build: Build;
  /** By part, the result of each call in turn. */
  results: Record<string, unknown[]>;
  /** As it came out then, with the warnings of the runners, which a replay does not repeat. */
  diagnosis: Diagnosis;
}

/** The arguments of `locate`. */
export interface Replay {
  workspace: string;
  options: Options;
  host: Host;
  parts: Parts;
}

function stemOf({ id, checksum }: Pull, mode: Mode): string {
  return join(benchFolder('pulls', 'recordings-v1'), `${id}.${checksum}.${mode}`);
}

/** A recording with proofs serves the mode without them too. */
export function recordingOf(pull: Pull, mode: Mode): Recording | undefined {
  const modes: Mode[] = mode === 'no-proof' ? ['quick-start', mode] : [mode];
  const file = modes.map((one) => `${stemOf(pull, one)}.bin`).find((one) => existsSync(one));
  return file === undefined ? undefined : (deserialize(readFileSync(file)) as Recording);
}

/** Runs the case's tests as `farloc run` does, diagnoses them, and keeps all that the tests did. */
export function record(pull: Pull, mode: Mode, options: Options, models: Models): Promise<Diagnosis> {
  const results: Recording['results'] = {};
  const parts = withTestingParts(models, (name, part) => async (...args) => {
    const result = await part(...args);
    (results[name] ??= []).push(structuredClone(result));
    return result;
  });
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const command = {
    words: pull.command,
    cwd: pull.workspace,
    env: { ...process.env },
    stdout: nowhere,
    stderr: nowhere,
  };
  return runTestCommand(command, silentLog, async (ending, build) => {
    if (ending.interrupted) process.exit(ending.code);
    const diagnosis = await locate(pull.workspace, options, { log: silentLog, build }, parts);
    const stem = stemOf(pull, mode);
    if (build.logFile) copyFileSync(build.logFile, `${stem}.log`);
    const recording: Recording = { build: { ...build, logFile: `${stem}.log` }, results, diagnosis };
    writeFileSync(`${stem}.part`, serialize(recording));
    renameSync(`${stem}.part`, `${stem}.bin`);
    return diagnosis;
  });
}

/** What `locate` needs to diagnose a materialised case without running a test. Undefined until it is recorded. */
export function replayOf(
  pull: Pull,
  mode: Mode,
  options = parseOptions(MODES[mode]),
  models: Models = standardParts,
): Replay | undefined {
  const { workspace, logFile } = pull;
  if (mode === 'no-rerun')
    return {
      workspace,
      options,
      host: { log: silentLog, build: { failed: true, logFile } },
      parts: { ...standardParts, ...models },
    };
  const recording = recordingOf(pull, mode);
  if (!recording) return undefined;
  const parts = withTestingParts(models, (name, part) => (...args) => {
    // With proofs off these run nothing, whatever the recording holds.
    if (mode === 'no-proof' && PROOF_PARTS.has(name)) return part(...args);
    const results = recording.results[name] ?? [];
    if (results.length === 0)
      throw new UserError(`The recording of ${pull.id} has no result of ${name}. Add --afresh.`);
    return Promise.resolve(results.shift());
  });
  return { workspace, options, host: { log: silentLog, build: recording.build }, parts };
}

type Part = (...args: unknown[]) => Promise<unknown>;

function withTestingParts(models: Models, replace: (name: string, part: Part) => Part): Parts {
  const testing = Object.entries(standardParts).filter(([name]) => !MODEL_PARTS.has(name));
  const { loadRankerModel, loadEncoder, createLlm } = models;
  return {
    ...standardParts,
    loadRankerModel,
    loadEncoder,
    createLlm,
    ...Object.fromEntries(testing.map(([name, part]) => [name, replace(name, part as Part)])),
  };
}
