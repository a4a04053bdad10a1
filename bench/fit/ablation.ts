import { bestFirst } from '../../src/ranking/candidate-index.js';
import {
  COVERAGE_KINDS,
  modeName,
  MODES,
  settingName,
  SETTINGS,
  type RankerModel,
  type Weights,
} from '../../src/ranking/ranker-model.js';
import { foldOfProject } from '../held-out.js';
import { markdownTable } from '../table.js';
import { fitChoices, lossOf, sharesOf } from './choice-model.js';
import type { Sample } from './samples.js';
import {
  centreOf,
  changeChoices,
  PRIOR_RIDGE,
  priorChoices,
  SCORE_RIDGE,
  scoreChoices,
  type CaseChoice,
} from './train.js';

const changesName = (coverage: string) => `${coverage}-changes`;

export const ABLATIONS = [
  ...COVERAGE_KINDS.map(changesName),
  ...MODES.map(modeName),
  ...SETTINGS.map(settingName),
];

/** What each signal of one set of weights adds on unseen projects. One that saves no loss has not earned its place. */
export function ablationTable(samples: readonly Sample[], model: RankerModel, which: string): string {
  const mode = MODES.find((one) => modeName(one) === which);
  const setting = SETTINGS.find((one) => settingName(one) === which);
  const weights =
    model.priors[which] ?? model.scores[which] ?? model.changes[which.replace(/-changes$/, '')] ?? {};
  const names = Object.keys(weights);
  const choices = mode
    ? priorChoices(samples, mode, names)
    : setting
      ? scoreChoices(samples, setting, names, model)
      : changeChoices(
          samples,
          COVERAGE_KINDS.find((kind) => changesName(kind) === which) ?? 'broad',
          model.priors.tests ?? {},
        );
  const ridge = mode ? PRIOR_RIDGE : SCORE_RIDGE;

  const full = crossValidate(choices, weights, ridge);
  const rows = names.map((name, column) => {
    const others = Object.fromEntries(Object.entries(weights).toSpliced(column, 1));
    const without = crossValidate(
      choices.map((one) => ({ ...one, columns: one.columns.toSpliced(column, 1) })),
      others,
      ridge,
    );
    return [
      name,
      String(weights[name]),
      (without.loss - full.loss).toFixed(1),
      String(full.first - without.first),
    ];
  });
  const heading = `${which}: ${full.first} of ${full.count} first, with a log loss of ${full.loss.toFixed(1)} in all.`;
  return `${heading}\n\n${markdownTable(['Signal', 'Weight', 'Loss it saves', 'First places it wins'], rows)}`;
}

function crossValidate(choices: readonly CaseChoice[], start: Weights, ridge: number) {
  const foldOf = ({ bug }: CaseChoice) => foldOfProject(bug);
  const results = [...new Set(choices.map(foldOf))].flatMap((fold) => {
    const fitted = fitChoices(
      choices.filter((choice) => foldOf(choice) !== fold),
      ridge,
      Object.values(start),
      centreOf(Object.keys(start)),
    );
    return choices
      .filter((choice) => foldOf(choice) === fold)
      .map((choice) => ({
        loss: choice.weight * lossOf(choice, fitted),
        isReal: !choice.isWithoutCause,
        isFirst: choice.right.includes(bestFirst(sharesOf(choice, fitted))[0] ?? -1),
      }));
  });
  const real = results.filter(({ isReal }) => isReal);
  return {
    loss: results.reduce((sum, { loss }) => sum + loss, 0),
    first: real.filter(({ isFirst }) => isFirst).length,
    count: real.length,
  };
}
