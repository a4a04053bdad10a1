import type { ChangedUnits } from '../../changes/changed-units.js';
import type { Group } from '../../evidence/symptoms.js';
import { productionFrames } from '../../evidence/traced-failure.js';
import { estimateTokens } from '../../llm/tokens.js';
import { signatureOf } from '../../model/unit.js';
import type { CandidateIndex } from '../../ranking/candidate-index.js';
import type { Ranked } from '../../ranking/ranker.js';
import { termsOf } from '../../ranking/words.js';
import { constantsIn } from './constants.js';
import { excerpt, type Focus } from './excerpt.js';
import { fenced, shareBudget, withinTokens } from './fit.js';

/** Below this, a candidate would show its name and no code; better to list fewer. */
const MIN_TOKENS_PER_CANDIDATE = 90;
const TOKENS_FOR_LABELS = 14;
const WITH_CONSTANTS = 15;
const TOKENS_FOR_CONSTANTS = 120;

/** What a prompt shows of a candidate besides its code. */
export interface CodeContext {
  index: CandidateIndex;
  changed: ChangedUnits | undefined;
}

interface Context extends CodeContext {
  group: Group;
  description: string | undefined;
}

/** The candidates best first, with ids from 1. The likelier one is, the more of its code is shown. */
export function candidatesSection(
  ranking: readonly Ranked[],
  context: Context,
  budget: number,
): { text: string; count: number } {
  const shown = ranking.slice(0, Math.max(1, Math.floor(budget / MIN_TOKENS_PER_CANDIDATE)));
  const interestOf = interestIn(context);
  const frames = context.group.examples.flatMap(productionFrames);
  const entries = shown.map(({ unit, reason, line }, position) => {
    const lines = [
      line,
      ...frames.map((frame) => (frame.method.id === unit.id ? frame.line : undefined)),
    ].filter((one) => one !== undefined);
    const focus: Focus = { lines, edits: context.changed?.get(unit.id)?.edits, interestOf };
    const kind = unit.kind === 'method' ? '' : ` (${unit.kind})`;
    const title = `// ${signatureOf(unit)} in ${unit.path}${kind}${reason === undefined ? '' : `: ${reason}`}`;
    const need =
      estimateTokens(excerpt(unit, focus)) +
      unit.endLine -
      unit.startLine +
      1 +
      (constantsIn(unit.code, unit, context.index).length > 0 ? TOKENS_FOR_CONSTANTS : 0);
    return { unit, focus, title, need, weight: 1 / (position + 4) };
  });
  const forTitles = entries.reduce((sum, { title }) => sum + estimateTokens(title) + TOKENS_FOR_LABELS, 0);
  const shares = shareBudget(entries, budget - forTitles);
  const blocks = entries.map(({ unit, focus, title }, position) => {
    const share = shares[position] ?? 0;
    const read =
      position < WITH_CONSTANTS ? constantsIn(excerpt(unit, focus, share), unit, context.index) : [];
    const constants = withinTokens(read.map((line) => `\n// reads: ${line}`).join(''), share / 3);
    return `id ${position + 1}\n${fenced(`${title}\n${excerpt(unit, focus, share - estimateTokens(constants))}${constants}`)}`;
  });
  return { text: `## Candidates\n${blocks.join('\n')}`, count: shown.length };
}

/** A line is of interest when it shares rare words with the failure. */
function interestIn({ group, description, index }: Context): (code: string) => number {
  const texts = group.examples.flatMap(({ name, message, test }) => [name, message, test?.code ?? '']);
  const wanted = new Set(termsOf([description ?? '', ...texts].join('\n')));
  return (code) =>
    [...new Set(termsOf(code))].reduce(
      (sum, term) => sum + (wanted.has(term) ? index.texts.rarityOf(term) : 0),
      0,
    );
}
