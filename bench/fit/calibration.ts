import { bestFirst } from '../../src/ranking/candidate-index.js';
import { logOdds, type Calibration } from '../../src/ranking/ranker-model.js';
import { fitChoices, rounded, sharesOf, type Choice } from './choice-model.js';

const CALIBRATION_RIDGE = 0.1;
/** The first suspect matters most, and the next two keep the curve honest at its low end. */
const CALIBRATION_WEIGHTS = [1, 0.3, 0.3];

/** Platt scaling: a logistic curve from the ranker's log-odds to how often it is right. */
export function calibrate(choices: readonly Choice[], weights: readonly number[]): Calibration {
  const [slope = 1, intercept = 0] = fitChoices(outcomesOf(choices, weights), CALIBRATION_RIDGE, [1, 0]).map(
    rounded,
  );
  return { slope, intercept };
}

/** Seeded bugs are few, and easier than real ones. They may lower the real bugs' curve, and never raise it. */
export function discounted(
  { slope, intercept }: Calibration,
  choices: readonly Choice[],
  weights: readonly number[],
): Calibration {
  const outcomes = outcomesOf(choices, weights).map(({ columns: [odds, ...constant], ...rest }) => ({
    ...rest,
    offsets: odds.map((value) => value * slope),
    columns: constant,
  }));
  const [fitted = 0] = fitChoices(outcomes, CALIBRATION_RIDGE, [0]);
  return { slope, intercept: Math.min(intercept, rounded(fitted)) };
}

/** Whether each leading suspect was right, as a choice between yes and no. */
function outcomesOf(choices: readonly Choice[], weights: readonly number[]) {
  return choices.flatMap((choice) => {
    const shares = sharesOf(choice, weights);
    return bestFirst(shares)
      .slice(0, shares.length > 1 ? CALIBRATION_WEIGHTS.length : 0)
      .map((row, place) => ({
        columns: [Float64Array.of(logOdds(shares[row] ?? 0), 0), Float64Array.of(1, 0)] as const,
        right: [choice.right.includes(row) ? 0 : 1],
        weight: CALIBRATION_WEIGHTS[place] ?? 0,
      }));
  });
}
