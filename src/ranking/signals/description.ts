import { oncePer } from '../../system/once.js';
import { queryOf } from '../bm25.js';
import { minusLogRank, moduleName, relativeToBest, type CandidateIndex } from '../candidate-index.js';
import { termsOf, wordsOf } from '../words.js';
import { passedToCallees } from './reach.js';
import { from, type Signals } from './signal.js';

/** A word that prose would not hold: camelCase, snake_case, or next to a dot or a bracket. */
const CODE_NAME = /\b\w*[a-z][A-Z_]\w*|(?<=\w\.)\w+|\b\w+(?=\.\w|\()/g;

export interface Described {
  index: CandidateIndex;
  description: string;
}

/** What the description of the failing behaviour says. */
export const descriptionSignals: Signals<Described> = {
  describedMethod: { measure: (input) => namedMethods(input), reason: from(1, 'named in the description') },

  describedWords: {
    measure: (input) => wordScores(input),
    reason: from(0.75, 'matches the described behaviour'),
  },

  describedWordsRank: { measure: (input) => minusLogRank(wordScores(input)) },

  callerHasDescribedWords: {
    measure: (input) =>
      passedToCallees(
        wordScores(input).map((score) => score ** 2),
        input.index,
      ),
  },

  /** A description starts with what should happen and ends with what goes wrong, so its later words count more. */
  describedSymptom: {
    measure({ index, description }) {
      const terms = termsOf(description);
      return relativeToBest(index.names.score(new Map(terms.map((term, at) => [term, at / terms.length]))));
    },
  },

  describedName: {
    measure({ index, description }) {
      const described = new Set(wordsOf(description));
      return index.each(({ name }) => {
        const words = wordsOf(name);
        return words.filter((word) => described.has(word)).length / Math.max(1, words.length);
      });
    },
  },

  describedClass: {
    measure({ index, description }) {
      const names = new Set(description.match(/\w+/g));
      return index.each(({ owners, path }) =>
        (owners.length > 0 ? owners : [moduleName(path)]).some((name) => names.has(name)),
      );
    },
  },

  calledByDescribedMethod: { measure: (input) => passedToCallees(namedMethods(input), input.index) },
};

const wordScores = oncePer(({ index, description }: Described) =>
  relativeToBest(index.texts.score(queryOf(termsOf(description)))),
);

const namedMethods = oncePer(({ index, description }: Described) => {
  const names = new Set(description.match(CODE_NAME));
  return index.each(({ name, isConstructor }) => !isConstructor && names.has(name));
});
