import type { ChangedUnit } from '../../src/changes/edits.js';
import type { Encoder } from '../../src/embedding/encoder.js';
import { groupOf, type Group } from '../../src/evidence/symptoms.js';
import type { Unit } from '../../src/model/unit.js';
import { columnsOf, heirsIn, priorOf, type Columns, type Heirs } from '../../src/ranking/ranker.js';
import { modeName, type RankerModel, type Setting } from '../../src/ranking/ranker-model.js';
import { inOrderOfPromise, settingOf } from '../../src/ranking/retrieve.js';
import { readDescription, readMeaning, readScene } from '../../src/ranking/signals/index.js';
import { sceneOf, type IndexedEvidence } from '../../src/ranking/signals/scene.js';
import { queryFor, shortlist, similarityTo } from '../../src/ranking/similarity.js';
import { silentLog } from '../../src/system/log.js';
import { isFaulty, type Case } from '../cases.js';
import { changedIn, type DiffVariant } from '../diffs.js';
import { evidenceOf } from '../evidence.js';

/** Some real diffs miss the fault already, so with these shares about one in four does. */
const DIFF_WEIGHTS: [DiffVariant, number][] = [
  ['real', 0.45],
  ['padded', 0.45],
  ['innocent', 0.1],
];

/** Every signal's values on one case, in one setting. */
export interface Sample {
  bug: Pick<Case, 'id' | 'project'>;
  setting: Setting;
  weight: number;
  /** Empty when the cause is no candidate. */
  faulty: number[];
  columns: Columns;
  heirs: Heirs;
  /** Only for the samples that the priors are fitted on. */
  extras?: {
    description: Columns | undefined;
    /** With the query made from the failure, and from the description. */
    meaning: { ofFailure: Columns; ofDescription: Columns | undefined } | undefined;
  };
}

export function sampleOf(
  bug: Sample['bug'],
  group: Group,
  evidence: IndexedEvidence,
  isCause: (unit: Unit) => boolean,
): Sample {
  const scene = sceneOf(group, evidence);
  return {
    bug: { id: bug.id, project: bug.project },
    setting: settingOf(scene),
    weight: 1,
    faulty: evidence.index.units.flatMap((unit, position) => (isCause(unit) ? position : [])),
    columns: columnsOf(readScene(scene)),
    heirs: heirsIn(scene),
  };
}

/** An old bug without its diff, and with each variant of it. `shortlister` only picks the methods to embed. */
export async function samplesOfBug(
  bug: Case,
  encoder: Encoder | undefined,
  shortlister: RankerModel,
): Promise<Sample[]> {
  const evidence = await evidenceOf({ ...bug, diff: null });
  const { index } = evidence;
  // A case has one bug, however its failures would be grouped.
  const group = groupOf(evidence.failures);
  const isCause = (unit: Unit) => isFaulty(unit, bug);
  const plain = sampleOf(bug, group, evidence, isCause);
  const description = bug.description
    ? columnsOf(readDescription({ index, description: bug.description }))
    : undefined;

  const meaningOf = async (using: Encoder, query: string, described: Columns | undefined) => {
    const weights =
      shortlister.priors[modeName({ description: described !== undefined, encoder: false })] ?? {};
    const promising = inOrderOfPromise(priorOf({ ...plain.columns, ...described }, weights, []), index);
    const embedder = {
      encoder: using,
      timeLeft: Infinity,
      options: { cacheDir: undefined, timeBudget: 0 },
      log: silentLog,
    };
    // With no other candidates, what earlier cases left in the cache cannot change the fit.
    return columnsOf(
      readMeaning({ index, cosines: await similarityTo(query, shortlist(promising, using), [], embedder) }),
    );
  };
  const meaning = encoder && {
    ofFailure: await meaningOf(encoder, queryFor(group), undefined),
    ofDescription: bug.description ? await meaningOf(encoder, bug.description, description) : undefined,
  };

  const withDiff = bug.diff ? await evidenceOf(bug) : undefined;
  const variants = DIFF_WEIGHTS.flatMap(([variant, weight]) => {
    if (!withDiff) return [];
    const units = changedIn(variant, bug, withDiff).map(
      (unit) => [unit.id, { unit, edits: [], names: [] }] satisfies [string, ChangedUnit],
    );
    const sample = sampleOf(bug, group, { ...evidence, changed: new Map(units) }, isCause);
    return sample.setting.diff ? { ...sample, weight } : [];
  });
  return [{ ...plain, extras: { description, meaning } }, ...variants];
}
