import type { Encoder } from '../../src/embedding/encoder.js';
import { groupOf } from '../../src/evidence/symptoms.js';
import {
  coverageKindOf,
  modelFor,
  type CoverageKind,
  type RankerModel,
} from '../../src/ranking/ranker-model.js';
import { inOrderOfPromise } from '../../src/ranking/retrieve.js';
import { readChange, readDescription, readMeaning, readTests } from '../../src/ranking/signals/index.js';
import type { Readings } from '../../src/ranking/signals/signal.js';
import { queryFor, shortlist, similarityTo } from '../../src/ranking/similarity.js';
import { silentLog } from '../../src/system/log.js';
import { isFaulty, type Case } from '../cases.js';
import { changedIn, type DiffVariant } from '../diffs.js';
import { evidenceOf } from '../evidence.js';

export type Columns = Record<string, Float64Array>;

/** Every signal's values on one case. */
export interface Sample {
  bug: Pick<Case, 'id' | 'project' | 'language'>;
  faulty: number[];
  tests: Columns;
  coverage: CoverageKind | undefined;
  spectrum: Columns;
  description: Columns | undefined;
  /** With the query made from the failure, and from the description. */
  meaning: { ofFailure: Columns; ofDescription: Columns | undefined } | undefined;
  diffs: Record<DiffVariant, Columns> | undefined;
}

/** `shortlister` only picks the methods to embed. */
export async function sampleOf(
  bug: Case,
  encoder: Encoder | undefined,
  shortlister: RankerModel,
): Promise<Sample> {
  const evidence = await evidenceOf(bug);
  const { index } = evidence;
  // A case has one bug, however its failures would be grouped.
  const group = groupOf(evidence.failures);
  const { failing: tests, spectrum } = readTests(group.examples, evidence);
  const coverage = coverageKindOf(evidence.runs);
  const described = bug.description ? readDescription({ index, description: bug.description }) : undefined;

  const meaningOf = async (using: Encoder, query: string, description: Readings | undefined) => {
    const model = modelFor(shortlister, {
      description: description !== undefined,
      encoder: false,
      diff: false,
    });
    const methods = shortlist(inOrderOfPromise({ ...tests, ...description }, model, index), using);
    const embedder = {
      encoder: using,
      timeLeft: Infinity,
      options: { cacheDir: undefined, timeBudget: 0 },
      log: silentLog,
    };
    return columnsOf(
      readMeaning({ index, cosines: await similarityTo(query, methods, index.methods, embedder) }),
    );
  };
  const diffOf = (variant: DiffVariant) =>
    columnsOf(readChange({ index, changed: new Set(changedIn(variant, bug, evidence).map(({ id }) => id)) }));

  return {
    bug: { id: bug.id, project: bug.project, language: bug.language },
    faulty: index.methods.flatMap((method, position) => (isFaulty(method, bug) ? position : [])),
    tests: columnsOf(tests),
    coverage,
    spectrum: columnsOf(spectrum),
    description: described && columnsOf(described),
    meaning:
      !encoder || coverage
        ? undefined
        : {
            ofFailure: await meaningOf(encoder, queryFor(group), undefined),
            ofDescription: bug.description ? await meaningOf(encoder, bug.description, described) : undefined,
          },
    diffs: bug.diff
      ? { real: diffOf('real'), padded: diffOf('padded'), innocent: diffOf('innocent') }
      : undefined,
  };
}

function columnsOf(readings: Readings): Columns {
  return Object.fromEntries(Object.entries(readings).map(([name, { values }]) => [name, values]));
}
