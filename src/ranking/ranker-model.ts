import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packageFile } from '../system/package-files.js';
import { SIGNAL_NAMES } from './signals/index.js';

export type Weights = Readonly<Record<string, number>>;

/** The optional models that ran. Each combination has weights of its own for the prior. */
export interface Mode {
  description: boolean;
  encoder: boolean;
}

/** `failing-tests`: the build's own coverage holds nothing else. `broad`: the whole suite's, or none. */
export const COVERAGE_KINDS = ['rerun', 'failing-tests', 'broad'] as const;

/** What is known beyond the failures. Each combination has weights of its own for the final score. */
export interface Setting {
  coverage: (typeof COVERAGE_KINDS)[number];
  diff: boolean;
}

const BOTH = [false, true];
export const MODES: Mode[] = BOTH.flatMap((description) => BOTH.map((encoder) => ({ description, encoder })));
export const SETTINGS: Setting[] = COVERAGE_KINDS.flatMap((coverage) =>
  BOTH.map((diff) => ({ coverage, diff })),
);

export function modeName(mode: Mode): string {
  return ['tests', ...(['description', 'encoder'] as const).filter((extra) => mode[extra])].join('+');
}

export function settingName({ coverage, diff }: Setting): string {
  return diff ? `${coverage}+diff` : coverage;
}

export function signalsOfMode({ description, encoder }: Mode): string[] {
  return [
    ...SIGNAL_NAMES.tests,
    ...(description ? SIGNAL_NAMES.description : []),
    ...(encoder ? SIGNAL_NAMES.encoder : []),
  ];
}

/** Besides signals, `prior` and `priorInChange` weigh the logarithm of the prior, and `none` is the score of "none of these". */
export function termsOfSetting({ coverage, diff }: Setting): string[] {
  const isOfRerun = (name: string) => ['ranInFailures', 'ochiai', 'changeRan', 'changeOchiai'].includes(name);
  // The only cases with such coverage are old bugs, whose diffs name whole methods and no other unit.
  if (coverage === 'failing-tests')
    return ['prior', 'none', 'reachedByFailingTests', ...(diff ? ['changed', 'changeIsBroad'] : [])];
  const signals = [...SIGNAL_NAMES.spectrum, ...(diff ? ['priorInChange', ...SIGNAL_NAMES.change] : [])];
  return [
    'prior',
    'none',
    'reachedByFailingTests',
    'stackDepth',
    ...signals.filter((name) => coverage === 'rerun' || !isOfRerun(name)),
  ];
}

/** A name that the code does not know, or one that is missing, would silently count for nothing. */
function weightsFor(names: readonly string[]) {
  return z.strictObject(Object.fromEntries(names.map((name) => [name, z.number()])));
}

export const rankerModelSchema = z.object({
  version: z.literal(2),
  /** By `modeName`, fitted on real bugs with the coverage of their failing tests. */
  priors: z.strictObject(
    Object.fromEntries(MODES.map((mode) => [modeName(mode), weightsFor(signalsOfMode(mode))])),
  ),
  /** By `settingName`. */
  scores: z.strictObject(
    Object.fromEntries(SETTINGS.map((one) => [settingName(one), weightsFor(termsOfSetting(one))])),
  ),
});

export type RankerModel = z.infer<typeof rankerModelSchema>;

export function loadRankerModel(file = packageFile('models', 'ranker.json')): RankerModel {
  const parsed = rankerModelSchema.safeParse(JSON.parse(readFileSync(file, 'utf8')));
  if (parsed.success) return parsed.data;
  throw new Error(
    `${file} does not match the signals. Run npm run bench:fit.\n${z.prettifyError(parsed.error)}`,
  );
}

/** The weights of one run. */
export interface Ranker {
  prior: Weights;
  score: Weights;
}

export function rankerFor({ priors, scores }: RankerModel, mode: Mode, setting: Setting): Ranker {
  return { prior: priors[modeName(mode)] ?? {}, score: scores[settingName(setting)] ?? {} };
}
