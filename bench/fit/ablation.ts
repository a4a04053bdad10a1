import { bestFirst } from '../../src/ranking/candidate-index.js';
import { modelFor, type RankerModel } from '../../src/ranking/ranker-model.js';
import { partOf } from '../held-out.js';
import { markdownTable } from '../table.js';
import { fitChoices, lossOf, sharesOf } from './choice-model.js';
import type { Sample } from './samples.js';
import { columnsFor, RIDGE } from './train.js';

/** What cross-validation loses without each signal. One whose absence lowers the loss has not earned its place. */
export function ablationTable(samples: readonly Sample[], model: RankerModel, description: boolean): string {
  const mode = { description, encoder: true, diff: false };
  const { weights } = modelFor(model, mode);
  const names = Object.keys(weights);

  const crossValidate = (kept: readonly string[]) => {
    const choices = samples.flatMap((sample) => {
      const all = columnsFor(sample, mode);
      const columns = kept.flatMap((name) => all?.[name] ?? []);
      return all ? { columns, right: sample.faulty, weight: 1, fold: partOf(sample.bug, 'folds') } : [];
    });
    const results = [...new Set(choices.map(({ fold }) => fold))].flatMap((fold) => {
      const fitted = fitChoices(
        choices.filter((choice) => choice.fold !== fold),
        RIDGE,
        kept.map((name) => weights[name] ?? 0),
      );
      return choices
        .filter((choice) => choice.fold === fold)
        .map((choice) => ({
          loss: lossOf(choice, fitted),
          isFirst: choice.right.includes(bestFirst(sharesOf(choice, fitted))[0] ?? -1),
        }));
    });
    return {
      loss: results.reduce((sum, { loss }) => sum + loss, 0),
      first: results.filter(({ isFirst }) => isFirst).length,
    };
  };

  const full = crossValidate(names);
  const rows = names.map((name) => {
    const without = crossValidate(names.filter((other) => other !== name));
    return [
      name,
      String(weights[name]),
      (without.loss - full.loss).toFixed(1),
      String(full.first - without.first),
    ];
  });
  const heading = `${full.first} of ${samples.length} first, with a log loss of ${full.loss.toFixed(1)} in all.`;
  return `${heading}\n\n${markdownTable(['Signal', 'Weight', 'Loss it saves', 'First places it wins'], rows)}`;
}
