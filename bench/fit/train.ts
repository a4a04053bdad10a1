import {
  COVERAGE_KINDS,
  modelFor,
  modeName,
  type CoverageKind,
  type Mode,
  type ModeModel,
  type RankerModel,
} from '../../src/ranking/ranker-model.js';
import { UserError } from '../../src/system/errors.js';
import type { DiffVariant } from '../diffs.js';
import { calibrate, discounted } from './calibration.js';
import { fitChoices, rounded, sharesOf } from './choice-model.js';
import type { Columns, Sample } from './samples.js';

export const RIDGE = 1.5;
/** For the few weights that are fitted on top of the others. */
const BOOST_RIDGE = 0.5;
/** Some real diffs miss the fault already, so with these shares about one in four does. */
const DIFF_WEIGHTS: [DiffVariant, number][] = [
  ['real', 0.45],
  ['padded', 0.45],
  ['innocent', 0.1],
];

const GUESSED = ['reachedByFailingTests', 'reachedByPassingTests'];
const COVERAGE_SIGNALS = {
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

/** Fits a few weights on top of the others, which keep the proportions that the real bugs gave them. */
function fitCoverage(kind: CoverageKind, samples: readonly Sample[], base: ModeModel) {
  const names = COVERAGE_SIGNALS[kind];
  const choices = samples
    .filter(({ faulty }) => faulty.length > 0)
    .map(({ tests, spectrum, faulty }) => {
      const prior = logShares(tests, base);
      const columns = [prior, ...names.flatMap((name) => spectrum[name] ?? tests[name] ?? [])];
      return { offsets: prior, columns, right: faulty, weight: 1 };
    });
  const fitted = fitChoices(choices, BOOST_RIDGE, [0, ...names.map(() => 0)]);
  const [growth = 0, ...weights] = fitted;
  return {
    scale: rounded(1 + growth),
    weights: named(names, weights),
    calibration: discounted(base.calibration, choices, fitted),
  };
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
    BOOST_RIDGE,
    names.map(() => 0),
  );
  // The same goes for calibration: the base curve, from all cases, is surer than one from these few.
  return { weights: { ...named(names, boosts), ...base.weights }, calibration: base.calibration };
}

function named(names: readonly string[], weights: readonly number[]): Record<string, number> {
  return Object.fromEntries(names.map((name, position) => [name, rounded(weights[position] ?? 0)]));
}
