import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../src/system/errors.js';
import { benchFolder } from '../cases.js';
import { toolchains } from './ecosystems.js';
import { readManifest, treesOf, type Entry } from './manifest.js';
import { LANGUAGES, packages, type Package } from './packages.js';
import { checksumOf, type Tree } from './tree.js';
import { checkOut, releaseOf, runSuite } from './workspace.js';

const MOST_HUNKS_OF_SMALL = 3;

/** A red pull request, with its answer. */
export interface Pull extends Entry {
  subject: Package;
  language: string;
  locked: boolean;
  /** A repository with the base on `main` and the head checked out, and the reports of a plain test run. */
  workspace: string;
  /** What that run printed. */
  logFile: string;
  /** The project's test command. */
  command: string[];
}

export function isSmall({ hunks }: Pull): boolean {
  return hunks <= MOST_HUNKS_OF_SMALL;
}

export function placesOf(id: string): { workspace: string; logFile: string; stamp: string } {
  const workspace = join(benchFolder('pulls', 'cases'), id);
  return { workspace, logFile: `${workspace}.log`, stamp: `${workspace}.checksum` };
}

export function allPulls(): Pull[] {
  return packages.flatMap((subject) =>
    readManifest(subject).map((entry) => {
      const { workspace, logFile } = placesOf(entry.id);
      const { command } = toolchains[subject.ecosystem];
      return {
        ...entry,
        subject,
        language: LANGUAGES[subject.ecosystem],
        locked: subject.locked ?? false,
        workspace,
        logFile,
        command,
      };
    }),
  );
}

export function markBuilt({ id, checksum }: Entry, log: string): void {
  const { logFile, stamp } = placesOf(id);
  writeFileSync(logFile, log);
  writeFileSync(stamp, checksum);
}

export async function treesOfPull(pull: Pull): Promise<{ base: Tree; head: Tree }> {
  const { id, subject, checksum } = pull;
  const { base, head } = treesOf(
    pull,
    await releaseOf(subject, pull.from),
    await releaseOf(subject, pull.to),
  );
  if (checksumOf(base, head) !== checksum)
    throw new UserError(
      `${id} is not the case that its manifest describes. If you changed how ${subject.name} is set up, run npm run bench:pulls:generate -- ${subject.name}.`,
    );
  return { base, head };
}

/** Downloads the releases, builds the workspace and runs its tests, unless that has been done. */
export async function materialise(pull: Pull): Promise<void> {
  const { id, subject, checksum } = pull;
  const { workspace, stamp } = placesOf(id);
  if (existsSync(workspace) && existsSync(stamp) && readFileSync(stamp, 'utf8') === checksum) return;
  const { base, head } = await treesOfPull(pull);
  await checkOut(subject, workspace, base, head);
  const { status, log } = await runSuite(subject, workspace);
  if (status !== (pull.kind === 'build' ? 'broken' : 'red'))
    throw new UserError(
      `The tests of ${id} do not fail as they should, but are ${status}:\n${log.slice(-2000)}`,
    );
  markBuilt(pull, log);
}
