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

const OF_ANY_CHANGE = [
  ...['changeSize', 'changeIsFormality', 'changeIsNew', 'changeSwapsOperator'],
  ...['changeInMessage', 'changeOnStack', 'failurePointsAtEdit'],
  ...['valueReplaced', 'valueReplacedShare', 'valueInFailure', 'fileNamesTest'],
  ...['isNoMethod', 'isTest', 'isImport', 'isUnusedFile'],
];

/** What tells the changed units apart. `prior` is the logarithm of the prior. */
export const CHANGE_TERMS = {
  rerun: ['prior', 'changeRan', 'changeOchiai', ...OF_ANY_CHANGE],
  // Most cases with such coverage are old bugs, whose diffs name whole methods and no other unit.
  'failing-tests': ['prior'],
  broad: ['prior', 'changeReached', 'testWords', 'reachedByPassingTests', ...OF_ANY_CHANGE],
};

/** `none` is the score of "none of these". With a diff, these terms are for the units that it left alone. */
const TERMS = {
  rerun: ['prior', 'none', 'ranInFailures', 'ochiai'],
  'failing-tests': ['prior', 'none', 'reachedByFailingTests'],
  broad: ['prior', 'none', 'reachedByFailingTests', 'reachedByPassingTests'],
};

const OF_TELLING_EDITS = ['changeIsFormality', 'changeSwapsOperator', 'valueReplaced'];

/** How likely the cause is to be in the change at all. `inChange` is the logarithm of a unit's share of it. */
export const TERMS_OF_CHANGED = {
  rerun: ['inChange', 'changed', 'changeBrokeOldTest', 'changeRan', ...OF_TELLING_EDITS],
  'failing-tests': ['inChange', 'changed'],
  broad: ['inChange', 'changed', 'changeBrokeOldTest', 'changeReached', ...OF_TELLING_EDITS],
};

export function termsOfSetting({ coverage, diff }: Setting): string[] {
  if (diff) return [...TERMS[coverage], ...TERMS_OF_CHANGED[coverage]];
  return coverage === 'failing-tests' ? TERMS[coverage] : [...TERMS[coverage], 'stackDepth'];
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
  /** By kind of coverage. */
  changes: z.strictObject(
    Object.fromEntries(COVERAGE_KINDS.map((kind) => [kind, weightsFor(CHANGE_TERMS[kind])])),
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
  /** Only with a diff. */
  change?: Weights | undefined;
  score: Weights;
}

export function rankerFor({ priors, changes, scores }: RankerModel, mode: Mode, setting: Setting): Ranker {
  return {
    prior: priors[modeName(mode)] ?? {},
    change: setting.diff ? changes[setting.coverage] : undefined,
    score: scores[settingName(setting)] ?? {},
  };
}
