import { oncePer } from '../../system/once.js';
import type { CandidateIndex } from '../candidate-index.js';
import { callSignals } from './calls.js';
import { changeSignals } from './change.js';
import { descriptionSignals, type Described } from './description.js';
import { meaningSignals, type Embedded } from './meaning.js';
import { pointerSignals } from './pointers.js';
import type { Scene } from './scene.js';
import { shapeSignals } from './shape.js';
import { read, type Readings } from './signal.js';
import { spectrumSignals } from './spectrum.js';
import { stackSignals } from './stack.js';
import { subjectSignals } from './subject.js';
import { valueSignals } from './values.js';
import { wordingSignals } from './wording.js';

const failureSignals = { ...stackSignals, ...callSignals, ...wordingSignals, ...subjectSignals };
const diffSignals = { ...pointerSignals, ...changeSignals, ...valueSignals };

/** By the evidence that they need. */
export const SIGNAL_NAMES = {
  tests: Object.keys({ ...failureSignals, ...shapeSignals }),
  description: Object.keys(descriptionSignals),
  encoder: Object.keys(meaningSignals),
  spectrum: Object.keys(spectrumSignals),
  change: Object.keys(diffSignals),
};

const readShapes = oncePer((index: CandidateIndex) => read(shapeSignals, [index]));

/** What the tests and the change say, in the order in which reasons are given. */
export function readScene(scene: Scene): Readings {
  return {
    ...(scene.changed.size > 0 && read(diffSignals, [scene])),
    ...read(spectrumSignals, [scene]),
    ...read(failureSignals, scene.clues),
    ...readShapes(scene.index),
  };
}

export const readDescription = (input: Described): Readings => read(descriptionSignals, [input]);
export const readMeaning = (input: Embedded): Readings => read(meaningSignals, [input]);
