import { bestFirst } from '../../src/locate/candidate-index.js';
import {
  COVERAGE_KINDS,
  logOdds,
  modelFor,
  modeName,
  type Calibration,
  type CoverageKind,
  type Mode,
  type ModeModel,
  type RankerModel,
} from '../../src/locate/ranker-model.js';
import { UserError } from '../../src/system/errors.js';
import type { DiffVariant } from '../diffs.js';
import { fitChoices, sharesOf, type Choice } from './choice-model.js';
import type { Columns, Sample } from './samples.js';

export const RIDGE = 2;
const CALIBRATION_RIDGE = 0.1;
/** The first suspect matters most, and the next two keep the curve honest at its low end. */
const CALIBRATION_WEIGHTS = [1, 0.3, 0.3];
/** Some real diffs miss the fault already, so with these shares about one in four does. */
const DIFF_WEIGHTS: [DiffVariant, number][] = [
  ['real', 0.45],
  ['padded', 0.45],
  ['innocent', 0.1],
];

const SPECTRUM_RIDGE = 0.5;
const GUESSED = ['reachedByEveryFailure', 'reachedByPassingTests'];
const SPECTRUM_SIGNALS = {
  rerun: ['ranInEveryFailure', 'ochiai', 'reachedByPassingTests'],
  'whole-suite': GUESSED,
  none: GUESSED,
};

type BaseMode = Pick<Mode, 'description' | 'encoder'>;

/** Refits what the samples bear on, and keeps the rest of `start`. */
export function train(samples: readonly Sample[], start: RankerModel): RankerModel {
  const ofKind = (kind: CoverageKind | undefined) => samples.filter(({ coverage }) => coverage === kind);
  const modes = ofKind(undefined).length > 0 ? fitModes(ofKind(undefined), start) : start.modes;
  const model = { ...start, modes, coverage: { ...start.coverage } };
  for (const kind of COVERAGE_KINDS.filter((one) => ofKind(one).length > 0)) {
    model.coverage[kind] = fitCoverage(
      kind,
      ofKind(kind),
      modelFor(model, { description: false, encoder: false, diff: false }),
    );
  }
  return model;
}

/** Fits the spectrum's weights on top of the others, which stay as the real bugs fitted them. */
function fitCoverage(kind: CoverageKind, samples: readonly Sample[], base: ModeModel): ModeModel {
  const names = SPECTRUM_SIGNALS[kind];
  const choices = samples
    .filter(({ faulty }) => faulty.length > 0)
    .map(({ tests, spectrum, faulty }) => ({
      offsets: logShares(tests, base),
      columns: names.flatMap((name) => spectrum[name] ?? []),
      right: faulty,
      weight: 1,
    }));
  const weights = fitChoices(
    choices,
    SPECTRUM_RIDGE,
    names.map(() => 0),
  );
  return { weights: named(names, weights), calibration: calibrate(choices, weights) };
}

function logShares(columns: Columns, { weights }: ModeModel): Float64Array {
  const ordered = Object.keys(columns).map((name) => weights[name] ?? 0);
  return sharesOf({ columns: Object.values(columns) }, ordered).map(Math.log);
}

/** Without embedded samples the encoder's modes get the weights of those without it. */
function fitModes(samples: readonly Sample[], start: RankerModel): RankerModel['modes'] {
  const modes: RankerModel['modes'] = {};
  for (const description of [false, true]) {
    for (const encoder of [false, true]) {
      const name = modeName({ description, encoder, diff: false });
      const base = fitMode(samples, { description, encoder }, start.modes[name]);
      modes[name] = base;
      modes[modeName({ description, encoder, diff: true })] = withDiff(base, samples, {
        description,
        encoder,
      });
    }
  }
  return modes;
}

export function columnsFor(sample: Sample, { description, encoder }: BaseMode): Columns | undefined {
  if (sample.coverage || sample.faulty.length === 0 || (description && !sample.description)) return undefined;
  const meaning = encoder ? sample.meaning?.[description ? 'ofDescription' : 'ofFailure'] : undefined;
  return { ...sample.tests, ...(description && sample.description), ...meaning };
}

function fitMode(samples: readonly Sample[], mode: BaseMode, start: ModeModel | undefined): ModeModel {
  const usable = samples.flatMap((sample) => {
    const columns = columnsFor(sample, mode);
    return columns ? { columns, right: sample.faulty } : [];
  });
  if (!usable[0]) throw new UserError('No case has a description and a faulty candidate. Add such cases.');
  const names = Object.keys(usable[0].columns);
  const choices = usable.map(({ columns, right }) => ({ columns: Object.values(columns), right, weight: 1 }));
  const weights = fitChoices(
    choices,
    RIDGE,
    names.map((name) => start?.weights[name] ?? 0),
  );
  return { weights: named(names, weights), calibration: calibrate(choices, weights) };
}

/** Few cases have a diff, so they fit only the boost; the other weights stay as all cases fitted them. */
function withDiff(base: ModeModel, samples: readonly Sample[], mode: BaseMode): ModeModel {
  const names = Object.keys(samples.find(({ diffs }) => diffs)?.diffs?.real ?? {});
  const choices = samples.flatMap((sample) => {
    const [columns, { diffs }] = [columnsFor(sample, mode), sample];
    if (!columns || !diffs) return [];
    const prior = logShares(columns, base);
    return DIFF_WEIGHTS.map(([variant, weight]) => ({
      offsets: prior,
      columns: Object.values(diffs[variant]),
      right: sample.faulty,
      weight,
    }));
  });
  if (choices.length === 0) throw new UserError('No case has a diff. Add such cases.');
  const boosts = fitChoices(
    choices,
    RIDGE,
    names.map(() => 0),
  );
  // The same goes for calibration: the base curve, from all cases, is surer than one from these few.
  return { weights: { ...named(names, boosts), ...base.weights }, calibration: base.calibration };
}

/** Platt scaling: a logistic curve from the ranker's log-odds to how often it is right. */
function calibrate(choices: readonly Choice[], weights: readonly number[]): Calibration {
  const outcomes = choices.flatMap((choice) => {
    const shares = sharesOf(choice, weights);
    return bestFirst(shares)
      .slice(0, shares.length > 1 ? CALIBRATION_WEIGHTS.length : 0)
      .map((row, place) => ({
        columns: [Float64Array.of(logOdds(shares[row] ?? 0), 0), Float64Array.of(1, 0)],
        right: [choice.right.includes(row) ? 0 : 1],
        weight: CALIBRATION_WEIGHTS[place] ?? 0,
      }));
  });
  const [slope = 1, intercept = 0] = fitChoices(outcomes, CALIBRATION_RIDGE, [1, 0]).map(rounded);
  return { slope, intercept };
}

function named(names: readonly string[], weights: readonly number[]): Record<string, number> {
  return Object.fromEntries(names.map((name, position) => [name, rounded(weights[position] ?? 0)]));
}

function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}
