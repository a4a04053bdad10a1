import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parsePatch } from 'diff';
import { execa } from 'execa';
import { sha256 } from '../../src/embedding/digest.js';
import type { Diagnosis, Proof } from '../../src/model/diagnosis.js';
import type { Fault } from '../../src/trial/edit.js';
import { benchFolder } from '../cases.js';
import { treesOfPull, type Pull } from './case.js';
import { ddmin } from './ddmin.js';
import { hunksBetween } from './tree.js';
import { checkOut, runSuite } from './workspace.js';

export interface CheckedProof {
  by: Proof['by'];
  /** Whether `git apply` takes it in a new checkout, and the named tests then pass. */
  works: boolean;
  holdsFault: boolean;
  size: number;
}

/** One run of changed lines: those from `start` up to `end` of the old file give way to `added` others. */
interface Block {
  path: string;
  start: number;
  end: number;
  added: number;
}

export async function checkProofs(pull: Pull, diagnosis: Diagnosis): Promise<CheckedProof[]> {
  // Suspects that had to be undone together share a patch.
  const proofs = new Map(diagnosis.suspects.flatMap(({ proof }) => (proof ? [[proof.patch, proof]] : [])));
  const checked = [];
  for (const { by, patch, passes } of proofs.values()) {
    const tests = passes.flatMap((index) => diagnosis.failures[index] ?? []);
    const works = await worksAfresh(pull, patch, tests);
    checked.push({ by, works, ...measurePatch(patch, pull.bugs.flat()) });
  }
  return checked;
}

/** A line that is replaced counts once. */
export function measurePatch(
  patch: string,
  faults: readonly Fault[],
): Pick<CheckedProof, 'holdsFault' | 'size'> {
  const blocks = blocksOf(patch);
  return {
    holdsFault: blocks.some((block) => faults.some((fault) => touches(block, fault))),
    size: blocks.reduce((sum, { start, end, added }) => sum + Math.max(end - start, added), 0),
  };
}

function touches(
  { path, start, end }: Omit<Block, 'added'>,
  { path: faulty, lines: [first, last] }: Fault,
): boolean {
  return path === faulty && start <= last && (start === end ? start > first : end > first);
}

function blocksOf(patch: string): Block[] {
  const blocks: Block[] = [];
  for (const { oldFileName = '', hunks } of parsePatch(patch)) {
    for (const { oldStart, lines } of hunks) {
      let line = oldStart;
      let open: Block | undefined;
      for (const [mark] of lines) {
        if (mark === '\\') continue;
        if (mark === ' ') open = undefined;
        else if (!open)
          blocks.push((open = { path: oldFileName.replace(/^a\//, ''), start: line, end: line, added: 0 }));
        if (mark !== '+') line++;
        if (open) [open.end, open.added] = [line, open.added + Number(mark === '+')];
      }
    }
  }
  return blocks;
}

/** With the package's plain test command, so that nothing of farloc's takes part. The answer is kept. */
async function worksAfresh(pull: Pull, patch: string, tests: Diagnosis['failures']): Promise<boolean> {
  const ids = tests.map(({ className, name }) => `${className}#${name}`);
  const folder = join(
    benchFolder('pulls', 'proofs-v1'),
    `${pull.id}-${sha256(JSON.stringify([pull.checksum, patch, ids])).slice(0, 16)}`,
  );
  const answer = `${folder}.json`;
  if (!existsSync(answer)) {
    const { base, head } = await treesOfPull(pull);
    await checkOut(pull.subject, folder, base, head);
    const { failed: isRefused } = await execa('git', ['apply'], { cwd: folder, input: patch, reject: false });
    const run = isRefused ? undefined : await runSuite(pull.subject, folder);
    // A report may join a test's titles in another way than farloc's own hook does.
    const plain = (text: string) => text.replace(/[\s>›]+/g, ' ').trim();
    const namesIn = (all: Iterable<string>) =>
      new Set([...all].map((id) => plain(id.slice(id.indexOf('#') + 1))));
    const [passed, failed] = [namesIn(run?.passed ?? []), namesIn(run?.failed.keys() ?? [])];
    const hasPassed = ({ className, name }: (typeof tests)[number]) =>
      Boolean(run?.passed.has(`${className}#${name}`)) ||
      (passed.has(plain(name)) && !failed.has(plain(name)));
    const works = run !== undefined && tests.length > 0 && (run.status === 'green' || tests.every(hasPassed));
    writeFileSync(answer, JSON.stringify({ works, log: run?.log.slice(-4000) }));
    rmSync(folder, { recursive: true });
  }
  return (JSON.parse(readFileSync(answer, 'utf8')) as { works: boolean }).works;
}

/**
 * The runs that delta debugging over the hunks would take, simulated from the known answer. It is a lower bound: every
 * subset is taken to build, and neither the base nor the result is checked.
 */
export async function unguidedRuns(pull: Pull): Promise<number> {
  const { base, head } = await treesOfPull(pull);
  const hunks = hunksBetween(head, base);
  const guilty = hunks.filter(({ path, lines }) =>
    pull.bugs
      .flat()
      .some((fault) =>
        lines
          ? touches({ path, start: lines.old.start + 1, end: lines.old.end + 1 }, fault)
          : path === fault.path,
      ),
  );
  let runs = 0;
  await ddmin(hunks, (undone) => {
    runs++;
    return Promise.resolve(guilty.every((hunk) => undone.includes(hunk)));
  });
  return runs;
}
