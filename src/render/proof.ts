import type { Diagnosis, Proof } from '../model/diagnosis.js';
import { counted, firstFew, truncate } from '../system/text.js';
import { changedLineCount, readProofPatch } from './patch.js';
import { shortName, type Quote } from './wording.js';

const MAX_LINE_LENGTH = 200;
const CAVEATS: Record<Proof['by'], string> = {
  undo: 'An undo shows the cause. If the new behaviour is meant, update the tests instead.',
  fix: 'An LLM wrote the patch, and farloc ran the tests on it. Read it before you apply it.',
};

/** "Undoing these 2 lines makes all 4 failing tests pass". `place` is for where the patch is not shown. */
export function proofClaim({ by, patch, passes }: Proof, { failures }: Diagnosis, place?: string): string {
  const count = changedLineCount(readProofPatch(patch));
  const lines = count === 0 ? 'this change' : count === 1 ? 'this line' : `these ${count} lines`;
  const amount = count === 0 ? 'the change' : counted(count, 'line');
  const [undo, fix] = place
    ? [`Undoing ${amount} in ${place}`, `A patch to ${place}`]
    : [`Undoing ${lines}`, 'This patch'];
  const fixed = new Set(passes).size;
  const whole = { 1: 'the failing test', 2: 'both failing tests' }[fixed] ?? `all ${fixed} failing tests`;
  const tests = fixed < failures.length ? `${fixed} of the ${failures.length} failing tests` : whole;
  return `${by === 'undo' ? undo : fix} makes ${tests} pass`;
}

/** What the experiments do not show, said once for all proofs of a kind. */
export function proofCaveats(proofs: readonly Proof[]): string[] {
  return [...new Set(proofs.map(({ by }) => CAVEATS[by]))];
}

export function breaksNote({ breaks }: Proof, quote: Quote): string {
  const names = (breaks ?? []).map((name) => quote(shortName(name)));
  return names.length > 0 ? `The patch is no fix: it breaks ${firstFew(names)}.` : '';
}

/** The patch for reading, with one line of context. A patch of several files names each. */
export function patchExcerpt(patch: string, maxLines: number): string[] {
  const files = readProofPatch(patch);
  const lines = files.flatMap(({ path, hunks }) =>
    hunks.length === 0
      ? [`@@ ${path} (the whole file)`]
      : hunks.flatMap((hunk, index) => [
          ...(files.length > 1 || index > 0 ? [`@@ ${files.length > 1 ? path : '…'}`] : []),
          ...nearChanges(hunk),
        ]),
  );
  const shown = lines
    .slice(0, maxLines)
    .map((line) => truncate(line.replaceAll('\t', '    ').replace(/\r$/, ''), MAX_LINE_LENGTH));
  const isWhole = lines.length > 0 && lines.length <= maxLines;
  return isWhole ? shown : [...shown, '@@ The JSON result has the whole patch.'];
}

function nearChanges(hunk: readonly string[]): string[] {
  const isChange = (line: string) => /^[-+\\]/.test(line);
  const [first, last] = [hunk.findIndex(isChange), hunk.findLastIndex(isChange)];
  const context = (index: number) => (hunk[index]?.trim() ? 1 : 0);
  return hunk.slice(first - context(first - 1), last + 1 + context(last + 1));
}
