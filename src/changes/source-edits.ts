import type { Outline } from '../code/outline.js';
import type { Span } from '../model/unit.js';
import { editsIn, type Edit, type NumberedLine } from './edits.js';

type Block = (NumberedLine & Edit)[];

/** A source file on both sides of its hunks. `before` is undefined when they remove nothing. */
interface Sides {
  before: Outline | undefined;
  after: Outline;
  /** By line of the new file. */
  methods: readonly (Span | undefined)[];
}

/** The edits of a source file in blocks of neighbours. A second comparison tells which of them change what runs. */
export function blocksOfEdits(hunks: readonly NumberedLine[][], sides: Sides): Block[] {
  const { before, after } = sides;
  const blocksBy = (oldTokens: (line: number) => string[] | undefined, newTokens: readonly string[][]) =>
    hunks.flatMap((hunk) =>
      editsIn(
        hunk,
        ({ kind, line, oldLine }) => (kind === 'removed' ? oldTokens(oldLine) : newTokens[line - 1]) ?? [],
      ),
    );
  const blocks = blocksBy((line) => before?.tokens[line - 1], after.tokens);
  const renames = renamesIn(blocks, sides);
  const renamed = (line: number) => {
    const own = renames.get(before?.declarations.get(line)?.startLine ?? 0);
    return before?.tokensThatRun[line - 1]?.map((token) => own?.get(token) ?? token);
  };
  const keyOf = ({ kind, line, oldLine }: NumberedLine) => (kind === 'removed' ? -oldLine : line);
  const running = new Map(
    blocksBy(renamed, after.tokensThatRun)
      .flat()
      .map((edit) => [keyOf(edit), edit]),
  );
  return blocks.map((block) =>
    block.map((edit) => {
      const twin = running.get(keyOf(edit));
      return { ...edit, isFormality: !twin, swaps: twin?.swaps ?? [] };
    }),
  );
}

/**
 * By the first line of an old function, the new name of each thing that the file declares and that it now calls
 * otherwise throughout. Its own name is left out, since other files may miss that.
 */
function renamesIn(
  blocks: readonly Block[],
  { before, after, methods }: Sides,
): Map<number, Map<string, string>> {
  const renames = new Map<number, Map<string, string>>();
  const holds = ({ tokens }: Outline, { startLine, endLine }: Span, name: string) =>
    tokens.slice(startLine - 1, endLine).some((row) => row.includes(name));
  for (const block of blocks) {
    for (const { line, swaps = [] } of block) {
      for (const swap of swaps.filter((one) => one.before.length === 1 && one.after.length === 1)) {
        const [was, is] = [swap.before.join(), swap.after.join()];
        if (!before?.declaredNames.has(was) || !after.declaredNames.has(is)) continue;
        const removed = block.find(({ kind, tokens }) => kind === 'removed' && tokens.includes(was));
        const [old, method] = [before.declarations.get(removed?.oldLine ?? 0), methods[line]];
        if (old?.role !== 'function' || old.name === was || !method) continue;
        // With both names on both sides, the function has turned to another thing.
        const isOther = after.declaredNames.has(was) && before.declaredNames.has(is);
        if (isOther || holds(before, old, is) || holds(after, method, was)) continue;
        renames.set(old.startLine, (renames.get(old.startLine) ?? new Map<string, string>()).set(was, is));
      }
    }
  }
  return renames;
}
