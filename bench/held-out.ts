import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { rankerModelSchema, type RankerModel } from '../src/ranking/ranker-model.js';
import { UserError } from '../src/system/errors.js';
import { benchFolder, seededFraction, type Case } from './cases.js';

const FOLDS = 5;

/** `folds`: five-fold cross-validation. `projects`: leave one project out. */
export type Split = 'folds' | 'projects';

const heldOutSchema = z.record(z.string(), rankerModelSchema);

export function partOf(bug: Pick<Case, 'id' | 'project'>, split: Split): string {
  return split === 'projects'
    ? `project ${bug.project}`
    : `fold ${Math.floor(seededFraction(bug.id) * FOLDS)}`;
}

/** Keeps a project's cases together. */
export function foldOfProject({ project }: Pick<Case, 'project'>): string {
  return partOf({ id: project, project }, 'folds');
}

/** `models` holds, for each part, the weights fitted without it. */
export function saveHeldOut(models: Record<string, RankerModel>): void {
  writeFileSync(heldOutFile(), JSON.stringify(models));
}

export function loadHeldOut(split: Split): (bug: Case) => RankerModel {
  const remedy = 'Run npm run bench:fit on these cases first.';
  if (!existsSync(heldOutFile())) throw new UserError(`There are no held-out weights. ${remedy}`);
  const models = heldOutSchema.parse(JSON.parse(readFileSync(heldOutFile(), 'utf8')));
  return (bug) => {
    const model = models[partOf(bug, split)];
    if (!model) throw new UserError(`No weights were fitted without ${partOf(bug, split)}. ${remedy}`);
    return model;
  };
}

function heldOutFile(): string {
  return join(benchFolder(), 'held-out.json');
}
