import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packageFile } from '../system/package-files.js';

const calibrationSchema = z.object({ slope: z.number().positive(), intercept: z.number() });

export const rankerModelSchema = z.object({
  version: z.literal(1),
  /** By `modeName`. */
  modes: z.record(
    z.string(),
    z.object({ weights: z.record(z.string(), z.number()), calibration: calibrationSchema }),
  ),
});

export type RankerModel = z.infer<typeof rankerModelSchema>;
export type ModeModel = RankerModel['modes'][string];
export type Calibration = z.infer<typeof calibrationSchema>;

/** The optional evidence that a run has. Each combination has weights of its own. */
export interface Mode {
  description: boolean;
  encoder: boolean;
  diff: boolean;
}

export function modeName(mode: Mode): string {
  const extras = (['description', 'encoder', 'diff'] as const).filter((extra) => mode[extra]);
  return ['tests', ...extras].join('+');
}

export function loadRankerModel(): RankerModel {
  return rankerModelSchema.parse(JSON.parse(readFileSync(packageFile('models', 'ranker.json'), 'utf8')));
}

export function modelFor(model: RankerModel, mode: Mode): ModeModel {
  const found = model.modes[modeName(mode)];
  if (!found) throw new Error(`The ranker has no weights for ${modeName(mode)}.`);
  return found;
}

export function logOdds(probability: number): number {
  const bounded = Math.min(0.999, Math.max(1e-9, probability));
  return Math.log(bounded / (1 - bounded));
}

/** The ranker shares one unit of probability among the candidates; this says how often such a share is right. */
export function calibrated(probability: number, { slope, intercept }: Calibration): number {
  return 1 / (1 + Math.exp(-(slope * logOdds(probability) + intercept)));
}
