import { oncePer } from '../../system/once.js';
import { queryOf } from '../bm25.js';
import { moduleName, relativeToBest, type CandidateIndex } from '../candidate-index.js';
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
    measure: ({ index, description }) => relativeToBest(index.texts.score(queryOf(termsOf(description)))),
    reason: from(0.75, 'matches the described behaviour'),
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

const namedMethods = oncePer(({ index, description }: Described) => {
  const names = new Set(description.match(CODE_NAME));
  return index.each(({ name, isConstructor }) => !isConstructor && names.has(name));
});
