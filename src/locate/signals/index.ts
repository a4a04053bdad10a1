import { oncePer } from '../../system/once.js';
import type { CandidateIndex } from '../candidate-index.js';
import type { TracedFailure } from '../traced-failure.js';
import { callSignals } from './calls.js';
import { changeSignals, type Changed } from './change.js';
import { cluesOf } from './clues.js';
import { descriptionSignals, type Described } from './description.js';
import { meaningSignals, type Embedded } from './meaning.js';
import { shapeSignals } from './shape.js';
import { read, type Readings } from './signal.js';
import { stackSignals } from './stack.js';
import { subjectSignals } from './subject.js';
import { wordingSignals } from './wording.js';

const failureSignals = { ...stackSignals, ...callSignals, ...wordingSignals, ...subjectSignals };

const readShapes = oncePer((index: CandidateIndex) => read(shapeSignals, [index]));

/** The signals that every run has. */
export function readFailures(failures: readonly TracedFailure[], index: CandidateIndex): Readings {
  const clues = failures.map((failure) => cluesOf(failure, index));
  return { ...read(failureSignals, clues), ...readShapes(index) };
}

export const readDescription = (input: Described): Readings => read(descriptionSignals, [input]);
export const readMeaning = (input: Embedded): Readings => read(meaningSignals, [input]);
export const readChange = (input: Changed): Readings => read(changeSignals, [input]);
