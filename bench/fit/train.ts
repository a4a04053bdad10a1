import { onlyChanged, priorOf, scoreColumns, type Columns } from '../../src/ranking/ranker.js';
import {
  CHANGE_TERMS,
  COVERAGE_KINDS,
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
import { foldOfProject } from '../held-out.js';
import { fitChoices, rounded, type Choice } from './choice-model.js';
import type { Sample } from './samples.js';

export const PRIOR_RIDGE = 1.5;
export const SCORE_RIDGE = 0.5;
/**
 * Nearly every case has its cause among the candidates, and real builds do not. So each case also counts this much
 * with its cause taken out, where the right answer is "none of these". A judgement, not a fit.
 */
const WITHOUT_CAUSE = 0.1;

/** The cases have no templates and hardly a rename, so this weight is a judgement, which a fit may adjust. */
const JUDGED: Weights = { failurePointsAtEdit: 7 };

/** Where the penalty draws each weight. */
export function centreOf(names: readonly string[]): number[] {
  return names.map((name) => JUDGED[name] ?? 0);
}

/** Weights by name, for a model that may lack some of them. */
export type Draft = Pick<RankerModel, 'priors' | 'changes' | 'scores'>;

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
  const changes = Object.fromEntries(
    COVERAGE_KINDS.map((kind) => [
      kind,
      fitted(
        changeChoices(samples, kind, priors.tests ?? {}),
        CHANGE_TERMS[kind],
        SCORE_RIDGE,
        start.changes[kind],
      ),
    ]),
  );
  const scores = Object.fromEntries(
    SETTINGS.map((setting) => {
      const terms = termsOfSetting(setting);
      const choices = scoreChoices(samples, setting, terms, { priors, changes });
      return [settingName(setting), fitted(choices, terms, SCORE_RIDGE, start.scores[settingName(setting)])];
    }),
  );
  return { version: 2, priors, changes, scores };
}

export type CaseChoice = Choice & Pick<Sample, 'bug'> & { isWithoutCause?: true };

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

/** Which of the changed units is the cause, where one of them is. */
export function changeChoices(
  samples: readonly Sample[],
  coverage: Setting['coverage'],
  priorWeights: Weights,
): CaseChoice[] {
  return samples.flatMap(({ bug, setting, columns, heirs, faulty, weight }) => {
    const right = faulty.filter((position) => columns.changed?.[position]);
    if (!bearsOn(setting, { coverage, diff: true }) || right.length === 0) return [];
    const all: Columns = { ...columns, prior: priorOf(columns, priorWeights, heirs) };
    return {
      bug,
      columns: CHANGE_TERMS[coverage].flatMap((term) => all[term] ?? []),
      offsets: onlyChanged(columns),
      right,
      weight,
    };
  });
}

export function scoreChoices(
  samples: readonly Sample[],
  setting: Setting,
  terms: readonly string[],
  { priors, changes }: Omit<Draft, 'scores'>,
): CaseChoice[] {
  const { coverage, diff } = setting;
  const amongChanged = diff ? changeChoices(samples, coverage, priors.tests ?? {}) : [];
  // Weights look surer on the projects that they were fitted on than they will be on a user's.
  const folds = new Set(diff ? samples.map(({ bug }) => foldOfProject(bug)) : []);
  const fittedWithout = new Map(
    [...folds].map((fold) => {
      const others = amongChanged.filter(({ bug }) => foldOfProject(bug) !== fold);
      return [fold, fitted(others, CHANGE_TERMS[coverage], SCORE_RIDGE, changes[coverage])];
    }),
  );
  return samples
    .filter((sample) => bearsOn(sample.setting, setting))
    .flatMap(({ bug, columns, heirs, faulty, weight }) => {
      const change = fittedWithout.get(foldOfProject(bug));
      const prior = priorOf(columns, priors.tests ?? {}, heirs);
      const asItIs = { bug, columns: scoreColumns(columns, prior, terms, change), right: faulty, weight };
      const none = [prior.length];
      if (faulty.length === 0) return { ...asItIs, right: none };
      const offsets = new Float64Array(prior.length + 1);
      for (const position of faulty) offsets[position] = -Infinity;
      const left = prior.reduce(
        (sum, value, position) => sum + Math.exp(value + (offsets[position] ?? 0)),
        0,
      );
      const others = {
        ...columns,
        ...(columns.changed && {
          changed: columns.changed.map((value, position) => (faulty.includes(position) ? 0 : value)),
        }),
      };
      const shared = prior.map((value) => value - Math.log(Math.max(left, Number.MIN_VALUE)));
      return [
        asItIs,
        {
          bug,
          columns: scoreColumns(others, shared, terms, change),
          offsets,
          isWithoutCause: true as const,
          right: none,
          weight: weight * WITHOUT_CAUSE,
        },
      ];
    });
}

function bearsOn(sample: Setting, { coverage, diff }: Setting): boolean {
  return sample.diff === diff && sample.coverage === coverage;
}

function fitted(
  choices: readonly Choice[],
  names: readonly string[],
  ridge: number,
  start: Weights = {},
): Weights {
  const known = names.map((name) => start[name] ?? 0);
  const weights = choices.length > 0 ? fitChoices(choices, ridge, known, centreOf(names)) : known;
  return Object.fromEntries(names.map((name, position) => [name, rounded(weights[position] ?? 0)]));
}
