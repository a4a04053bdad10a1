import { Matrix, solve } from 'ml-matrix';
import { softmaxOfSum } from '../../src/ranking/ranker.js';

const MAX_STEPS = 30;
const GOOD_ENOUGH = 0.005;
/** A row this unlikely adds nothing to the curvature, and most rows are. */
const NEGLIGIBLE = 1e-4;

/** One question: which of these rows is right? Any of the `right` ones will do. */
export interface Choice {
  /** One column for each feature, with a value for each row. */
  columns: readonly Float64Array[];
  /** Added to each row's score, and not fitted. */
  offsets?: Float64Array;
  right: readonly number[];
  weight: number;
}

export function sharesOf(
  { columns, offsets }: Pick<Choice, 'columns' | 'offsets'>,
  weights: readonly number[],
): Float64Array {
  return softmaxOfSum(columns, weights, offsets ?? new Float64Array(columns[0]?.length ?? 0));
}

export function lossOf(choice: Choice, weights: readonly number[]): number {
  return -Math.log(massOf(choice.right, sharesOf(choice, weights)));
}

/** The weights of a conditional logit with a ridge penalty around `centre`, by Newton's method. */
export function fitChoices(
  choices: readonly Choice[],
  ridge: number,
  start: readonly number[],
  centre: readonly number[] = [],
): number[] {
  const offCentre = (weights: readonly number[]) =>
    weights.map((weight, feature) => weight - (centre[feature] ?? 0));
  const objective = (weights: readonly number[]) =>
    choices.reduce((sum, choice) => sum + choice.weight * lossOf(choice, weights), 0) +
    (ridge / 2) * offCentre(weights).reduce((sum, weight) => sum + weight ** 2, 0);
  let weights = [...start];
  let loss = objective(weights);
  for (let step = 0, gain = Infinity; step < MAX_STEPS && gain > GOOD_ENOUGH; step++) {
    const direction = newtonDirection(choices, weights, offCentre(weights), ridge);
    gain = 0;
    for (let length = 1; length > 1e-3 && gain === 0; length /= 2) {
      const tried = weights.map((weight, feature) => weight - length * (direction[feature] ?? 0));
      const triedLoss = objective(tried);
      if (triedLoss < loss) [weights, gain, loss] = [tried, loss - triedLoss, triedLoss];
    }
  }
  return weights;
}

function newtonDirection(
  choices: readonly Choice[],
  weights: readonly number[],
  offCentre: readonly number[],
  ridge: number,
): number[] {
  const size = weights.length;
  const gradient = offCentre.map((weight) => ridge * weight);
  const curvature = Float64Array.from(Matrix.eye(size, size, ridge).to1DArray());
  for (const choice of choices) {
    const shares = sharesOf(choice, weights);
    const rightMass = massOf(choice.right, shares);
    const means = choice.columns.map((column) => dot(column, shares));
    choice.columns.forEach((column, feature) => {
      const ifRight =
        choice.right.reduce((sum, row) => sum + (column[row] ?? 0) * (shares[row] ?? 0), 0) / rightMass;
      gradient[feature] = (gradient[feature] ?? 0) + choice.weight * ((means[feature] ?? 0) - ifRight);
    });
    shares.forEach((share, row) => {
      if (share < NEGLIGIBLE) return;
      const centred = choice.columns.map((column, feature) => (column[row] ?? 0) - (means[feature] ?? 0));
      addOuterProduct(curvature, centred, choice.weight * share);
    });
  }
  return solve(Matrix.from1DArray(size, size, [...curvature]), Matrix.columnVector(gradient)).to1DArray();
}

function addOuterProduct(matrix: Float64Array, vector: readonly number[], scale: number): void {
  let at = 0;
  for (const a of vector) for (const b of vector) matrix[at] = (matrix[at++] ?? 0) + scale * a * b;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < a.length; row++) sum += (a[row] ?? 0) * (b[row] ?? 0);
  return sum;
}

function massOf(rows: readonly number[], shares: Float64Array): number {
  return rows.reduce((sum, row) => sum + (shares[row] ?? 0), Number.MIN_VALUE);
}

export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}
