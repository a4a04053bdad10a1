import { priorOf, scoreColumns, type Columns } from '../../src/ranking/ranker.js';
import {
  modeName,
  MODES,
  settingName,
  SETTINGS,
  signalsOfMode,
  termsOfSetting,
  type Mode,
  type RankerModel,
  type Setting,
  type Weights,
} from '../../src/ranking/ranker-model.js';
import { fitChoices, rounded, type Choice } from './choice-model.js';
import type { Sample } from './samples.js';

export const PRIOR_RIDGE = 1.5;
export const SCORE_RIDGE = 0.3;
/**
 * Nearly every case has its cause among the candidates, and real builds do not. So each case also counts this much
 * with its cause taken out, where the right answer is "none of these". A judgement, not a fit.
 */
const WITHOUT_CAUSE = 0.1;

/** Weights by name, for a model that may lack some of them. */
export type Draft = Pick<RankerModel, 'priors' | 'scores'>;

/** Refits what the samples bear on, and keeps the rest of `start`. */
export function train(samples: readonly Sample[], start: Draft): RankerModel {
  const priors = Object.fromEntries(
    MODES.map((mode) => {
      const names = signalsOfMode(mode);
      return [
        modeName(mode),
        fitted(priorChoices(samples, mode, names), names, PRIOR_RIDGE, start.priors[modeName(mode)]),
      ];
    }),
  );
  const scores = Object.fromEntries(
    SETTINGS.map((setting) => {
      const terms = termsOfSetting(setting);
      const choices = scoreChoices(samples, setting, terms, priors.tests ?? {});
      return [settingName(setting), fitted(choices, terms, SCORE_RIDGE, start.scores[settingName(setting)])];
    }),
  );
  return { version: 2, priors, scores };
}

export type CaseChoice = Choice & Pick<Sample, 'bug'>;

export function priorChoices(samples: readonly Sample[], mode: Mode, names: readonly string[]): CaseChoice[] {
  return samples.flatMap(({ bug, columns, extras, faulty }) => {
    const meaning = extras?.meaning?.[mode.description ? 'ofDescription' : 'ofFailure'];
    if (
      !extras ||
      faulty.length === 0 ||
      (mode.description && !extras.description) ||
      (mode.encoder && !meaning)
    )
      return [];
    const all: Columns = { ...columns, ...extras.description, ...meaning };
    return { bug, columns: names.flatMap((name) => all[name] ?? []), right: faulty, weight: 1 };
  });
}

export function scoreChoices(
  samples: readonly Sample[],
  setting: Setting,
  terms: readonly string[],
  priorWeights: Weights,
): CaseChoice[] {
  return samples
    .filter((sample) => settingName(sample.setting) === settingName(setting))
    .flatMap(({ bug, columns, heirs, faulty, weight }) => {
      const prior = priorOf(columns, priorWeights, heirs);
      const asItIs = { bug, columns: scoreColumns(columns, prior, terms), right: faulty, weight };
      const none = [prior.length];
      if (faulty.length === 0) return { ...asItIs, right: none };
      const offsets = new Float64Array(prior.length + 1);
      for (const position of faulty) offsets[position] = -Infinity;
      const left = prior.reduce(
        (sum, value, position) => sum + Math.exp(value + (offsets[position] ?? 0)),
        0,
      );
      const shared = prior.map((value) => value - Math.log(Math.max(left, Number.MIN_VALUE)));
      return [
        asItIs,
        {
          bug,
          columns: scoreColumns(columns, shared, terms),
          offsets,
          right: none,
          weight: weight * WITHOUT_CAUSE,
        },
      ];
    });
}

function fitted(
  choices: readonly Choice[],
  names: readonly string[],
  ridge: number,
  start: Weights = {},
): Weights {
  const known = names.map((name) => start[name] ?? 0);
  const weights = choices.length > 0 ? fitChoices(choices, ridge, known) : known;
  return Object.fromEntries(names.map((name, position) => [name, rounded(weights[position] ?? 0)]));
}
