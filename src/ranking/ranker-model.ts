import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Runs } from '../evidence/coverage.js';
import { packageFile } from '../system/package-files.js';
import { changeSignals } from './signals/change.js';

const calibrationSchema = z.object({ slope: z.number().positive(), intercept: z.number() });
const modeModelSchema = z.object({
  weights: z.record(z.string(), z.number()),
  calibration: calibrationSchema,
});

export const COVERAGE_KINDS = ['rerun', 'whole-suite', 'none'] as const;
export type CoverageKind = (typeof COVERAGE_KINDS)[number];

export const rankerModelSchema = z.object({
  version: z.literal(1),
  /** By `modeName`, fitted on real bugs with the coverage of their failing tests. */
  modes: z.record(z.string(), modeModelSchema),
  /** For other coverage: a factor for the mode's weights, weights to add to them, and a calibration in place of its own. */
  coverage: z.partialRecord(z.enum(COVERAGE_KINDS), modeModelSchema.extend({ scale: z.number().positive() })),
});

export type RankerModel = z.infer<typeof rankerModelSchema>;
export type ModeModel = z.infer<typeof modeModelSchema>;
export type Calibration = z.infer<typeof calibrationSchema>;

/** The optional evidence that a run has. Each combination has weights of its own. */
export interface Mode {
  description: boolean;
  encoder: boolean;
  diff: boolean;
  coverage?: CoverageKind | undefined;
}

export function modeName(mode: Mode): string {
  const extras = (['description', 'encoder', 'diff'] as const).filter((extra) => mode[extra]);
  return ['tests', ...extras].join('+');
}

/** Undefined for the coverage that the modes were fitted on: that of the failing tests, and nothing more. */
export function coverageKindOf({ scope, rerunTool }: Runs): CoverageKind | undefined {
  if (scope !== 'failing-tests') return scope;
  return rerunTool === undefined ? undefined : 'rerun';
}

export function loadRankerModel(): RankerModel {
  return rankerModelSchema.parse(JSON.parse(readFileSync(packageFile('models', 'ranker.json'), 'utf8')));
}

export function modelFor(model: RankerModel, mode: Mode): ModeModel {
  const base = model.modes[modeName(mode)];
  if (!base) throw new Error(`The ranker has no weights for ${modeName(mode)}.`);
  const extra = mode.coverage && model.coverage[mode.coverage];
  if (!extra) return base;
  const weights = { ...extra.weights };
  for (const [name, weight] of Object.entries(base.weights)) {
    // The diff says as much whatever the coverage, and the cases that fit the factor have none.
    weights[name] = (weights[name] ?? 0) + weight * (name in changeSignals ? 1 : extra.scale);
  }
  return { weights, calibration: extra.calibration };
}

export function logOdds(probability: number): number {
  const bounded = Math.min(0.999, Math.max(1e-9, probability));
  return Math.log(bounded / (1 - bounded));
}

/** The ranker shares one unit of probability among the candidates; this says how often such a share is right. */
export function calibrated(probability: number, { slope, intercept }: Calibration): number {
  return 1 / (1 + Math.exp(-(slope * logOdds(probability) + intercept)));
}
