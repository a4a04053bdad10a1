import type { Evidence } from '../evidence/evidence.js';
import type { Group } from '../evidence/symptoms.js';
import type { TracedFailure } from '../evidence/traced-failure.js';
import type { Suspect } from '../model/diagnosis.js';
import { NO_EVIDENCE } from '../model/policy.js';
import { headingLine, qualifiedName, signatureOf, type Unit } from '../model/unit.js';
import type { Ranked } from '../ranking/ranker.js';

/** A suspect explains another group too when it has at least this share of its best confidence there. */
const ALSO_EXPLAINS = 0.3;

const WEAKEST_REASON = {
  'failing-tests': `ran in the failing test; ${NO_EVIDENCE}`,
  'whole-suite': `ran in the test suite; ${NO_EVIDENCE}`,
  none: `may have run in the failing test; ${NO_EVIDENCE}`,
};

type Basis = Pick<Evidence, 'changed' | 'runs'> & { indexesOf(failures: readonly TracedFailure[]): number[] };

export interface GroupRanking {
  group: Group;
  ranking: readonly (Ranked & { confidence: number })[];
}

type Identity = Pick<Suspect, 'kind' | 'name' | 'signature' | 'path' | 'startLine' | 'endLine'>;

export function identityOf(unit: Unit): Identity {
  return {
    kind: unit.kind,
    name: qualifiedName(unit),
    signature: signatureOf(unit),
    path: unit.path,
    startLine: unit.startLine,
    endLine: unit.endLine,
  };
}

/** Equal for two suspects that are the same unit. */
export function keyOf({ path, startLine, signature }: Identity): string {
  return [path, startLine, signature].join('\n');
}

/** One list for all groups, by confidence. Each group's first suspect is in it, room permitting. */
export function mergeSuspects(rankings: readonly GroupRanking[], evidence: Basis, top: number): Suspect[] {
  const entries = rankings
    .flatMap(({ group, ranking }) =>
      ranking.slice(0, top).map((ranked, place) => ({ ...ranked, group, place })),
    )
    .sort((a, b) => b.confidence - a.confidence);
  const unitIdsOf = (some: typeof entries) => some.map(({ unit }) => unit.id);
  const byRight = new Set([...unitIdsOf(entries.filter(({ place }) => place === 0)), ...unitIdsOf(entries)]);
  const unlisted = new Set([...byRight].slice(0, top));

  return entries
    .filter(({ unit }) => unlisted.delete(unit.id))
    .map(({ unit, confidence, reason, line }, position) => {
      const explained = entries
        .filter((entry) => entry.unit.id === unit.id && entry.confidence >= confidence * ALSO_EXPLAINS)
        .map(({ group }) => group);
      return {
        rank: position + 1,
        ...identityOf(unit),
        line: line ?? headingLine(unit),
        confidence: Math.round(confidence * 1000) / 1000,
        reason: reason ?? WEAKEST_REASON[evidence.runs.coverage ? evidence.runs.scope : 'none'],
        changed: evidence.changed?.has(unit.id) ?? false,
        explains: evidence.indexesOf(explained.flatMap((group) => group.failures)),
        proof: null,
      };
    });
}
