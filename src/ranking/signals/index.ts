import type { TracedFailure } from '../../evidence/traced-failure.js';
import { oncePer } from '../../system/once.js';
import type { CandidateIndex } from '../candidate-index.js';
import { callSignals } from './calls.js';
import { changeSignals, type Changed } from './change.js';
import { cluesOf } from './clues.js';
import { descriptionSignals, type Described } from './description.js';
import { meaningSignals, type Embedded } from './meaning.js';
import { shapeSignals } from './shape.js';
import { read, type Readings } from './signal.js';
import { spectrumSignals, type Spectrum } from './spectrum.js';
import { stackSignals } from './stack.js';
import { subjectSignals } from './subject.js';
import { wordingSignals } from './wording.js';

const failureSignals = { ...stackSignals, ...callSignals, ...wordingSignals, ...subjectSignals };

const readShapes = oncePer((index: CandidateIndex) => read(shapeSignals, [index]));

/** What the tests say: the failing ones by themselves, and in contrast with the passing ones. */
export function readTests(
  failures: readonly TracedFailure[],
  { index, runs, passingTests }: Omit<Spectrum, 'clues'>,
): { failing: Readings; spectrum: Readings } {
  const clues = failures.map((failure) => cluesOf(failure, index));
  return {
    failing: { ...read(failureSignals, clues), ...readShapes(index) },
    spectrum: read(spectrumSignals, [{ index, clues, runs, passingTests }]),
  };
}

export const readDescription = (input: Described): Readings => read(descriptionSignals, [input]);
export const readMeaning = (input: Embedded): Readings => read(meaningSignals, [input]);
export const readChange = (input: Changed): Readings => read(changeSignals, [input]);
