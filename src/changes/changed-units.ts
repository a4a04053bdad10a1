import type { Codebase } from '../code/codebase.js';
import { languageOf } from '../code/languages/index.js';
import type { Change, FileChange } from '../model/change.js';
import type { UnitId } from '../model/unit.js';
import type { Workspace } from '../system/workspace.js';
import type { ChangedUnit } from './edits.js';
import { unitsOfOtherFile } from './other-files.js';
import { unitsOfSource } from './source-units.js';

/** Every changed line belongs to one unit, unless it changes only comments, layout, quotes or line ends. */
export type ChangedUnits = ReadonlyMap<UnitId, ChangedUnit>;

export async function changedUnits(
  change: Change,
  { workspace, codebase }: { workspace: Workspace; codebase: Codebase },
): Promise<ChangedUnits> {
  const unitsOf = async (file: FileChange): Promise<ChangedUnit[]> => {
    if (!codebase.mayBlame(file.path)) return [];
    if (!languageOf(file.path) || file.status === 'deleted' || !file.hunks)
      return unitsOfOtherFile(file, workspace);
    const isTest = codebase.isTest(file.path);
    const source = await (isTest ? codebase.read(file.path) : codebase.readProduction(file.path));
    const units = source ? await unitsOfSource(source, file.hunks) : [];
    return isTest ? units.map((one) => ({ ...one, unit: { ...one.unit, kind: 'test' } })) : units;
  };
  const changed = new Map<UnitId, ChangedUnit>();
  for (const file of change.files) for (const one of await unitsOf(file)) changed.set(one.unit.id, one);
  return changed;
}
