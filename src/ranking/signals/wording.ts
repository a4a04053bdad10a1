import type { SourceFile } from '../../code/source-file.js';
import { codeBetween, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import { Bm25, queryOf, type Query } from '../bm25.js';
import { bestFirst, minusLogRank, relativeToBest, type CandidateIndex } from '../candidate-index.js';
import { EMPTY_WORDS, termsOf, wordsOf } from '../words.js';
import { relevanceOfLine, withoutTestWords, type Clues } from './clues.js';
import { passedToCallees } from './reach.js';
import type { Signals } from './signal.js';

const NAME_WEIGHT = 2;
const MESSAGE_WEIGHT = 0.4;
/** Phrases are sought only in the methods whose words match best. */
const MAX_SEARCHED_FOR_PHRASES = 200;
const SYMBOL = /\\.|[^\w\s]/g;
const CHARACTER_LITERAL = /(?<=')\\?.(?=')/g;
const MAX_SYMBOL_LITERAL_LENGTH = 5;
const COMMENT = /^[ \t]*(\/?\*|#).*|\/\/ .*| # .*/gm;

/** What a method's text has in common with the test's. */
export const wordingSignals: Signals<Clues> = {
  testName: {
    measure: (clues) => relativeToBest(clues.index.names.score(queryOf(testNameTerms(clues)))),
    oneIsEnough: true,
    reason(_, method, clues) {
      const terms = testNameTerms(clues);
      const words = wordsOf(method.name);
      return words.length > 0 && words.every((word) => terms.includes(word))
        ? 'the test is named after it'
        : undefined;
    },
  },

  testWords: {
    measure: (clues) => testWordScores(clues),
    reason: (value, method, clues) => (value >= 0.5 ? sharedWords(method, clues) : undefined),
  },

  /** Two words of the test's name, side by side in the method or its comment. */
  testNamePhrases: {
    measure(clues) {
      const { index, failure } = clues;
      const query = queryOf(pairsOf(withoutTestWords(wordsOf(failure.test?.name ?? failure.name))));
      const searched = bestByTestWords(clues)
        .slice(0, query.size > 0 ? MAX_SEARCHED_FOR_PHRASES : 0)
        .flatMap((position) => index.units[position] ?? []);
      const phrasesOf = ({ doc, code }: Unit) => pairsOf(wordsOf(`${doc} ${code}`));
      const scores = Bm25.of(searched, phrasesOf).score(query);
      return relativeToBest(
        index.sparse(searched.map((method, position) => [method, scores[position] ?? 0])),
      );
    },
  },

  testWordsRank: { measure: (clues) => minusLogRank(testWordScores(clues), bestByTestWords(clues)) },

  rareTestWords: {
    measure(clues) {
      const { texts } = clues.index;
      const query = new Map(
        [...queryFromTest(clues)].map(([term, weight]) => [term, weight * texts.rarityOf(term)]),
      );
      return relativeToBest(texts.score(query));
    },
  },

  callerHasTestWords: {
    measure: (clues) =>
      passedToCallees(
        testWordScores(clues).map((score) => score ** 2),
        clues.index,
      ),
  },

  inputWords: {
    measure: ({ index, failure }) =>
      relativeToBest(index.texts.score(queryOf(termsOf(failure.test?.literals.join(' ') ?? '')))),
  },

  /** Parsers and printers treat punctuation specially, and the test's input shows which. */
  inputSymbols: {
    measure: ({ index, failure }) =>
      relativeToBest(symbolsOf(index).score(queryOf(failure.test?.literals.join(' ').match(SYMBOL) ?? []))),
  },
};

const testNameTerms = oncePer(({ failure }: Clues) =>
  withoutTestWords(termsOf(`${failure.test?.name ?? ''} ${failure.name}`)),
);

const testWordScores = oncePer((clues: Clues) =>
  relativeToBest(clues.index.texts.score(queryFromTest(clues))),
);

const bestByTestWords = oncePer((clues: Clues) => bestFirst(testWordScores(clues)));

const testsIn = oncePer((file: SourceFile) => Bm25.of(file.methods, ({ code }) => termsOf(code)));

const symbolsOf = oncePer((index: CandidateIndex) =>
  Bm25.of(index.units, ({ literals, code }) =>
    [...literals, ...(code.match(CHARACTER_LITERAL) ?? [])]
      .filter((literal) => literal.length <= MAX_SYMBOL_LITERAL_LENGTH)
      .flatMap((literal) => literal.match(SYMBOL) ?? []),
  ),
);

/** The test's words. One counts for more near the failing line, and when the file's other tests do not use it. */
const queryFromTest = oncePer((clues: Clues): Query => {
  const { test, testFiles } = clues.failure;
  const weights = new Map<string, number>();
  const ran = test ? codeBetween(test, test.startLine, clues.failingStatement?.endLine ?? test.endLine) : '';
  ran.split('\n').forEach((text, offset) => {
    const relevance = relevanceOfLine((test?.startLine ?? 0) + offset, clues);
    for (const term of termsOf(text)) weights.set(term, relevance);
  });
  const add = (terms: readonly string[], weight: number) => {
    for (const term of new Set(terms)) weights.set(term, (weights.get(term) ?? 0) + weight);
  };
  add(testNameTerms(clues), NAME_WEIGHT);
  add(termsOf(clues.message), MESSAGE_WEIGHT);
  const file = testFiles.find(({ path }) => path === test?.path);
  return new Map(
    [...weights].map(([term, weight]) => [term, weight * (file ? testsIn(file).rarityOf(term) : 1)]),
  );
});

function pairsOf(words: readonly string[]): string[] {
  return words.slice(1).map((word, position) => `${words[position] ?? ''} ${word}`);
}

function sharedWords(method: Unit, clues: Clues): string | undefined {
  const query = queryFromTest(clues);
  const weightOf = (identifier: string) => {
    const term = wordsOf(identifier).join('_');
    return (query.get(term) ?? 0) * clues.index.texts.rarityOf(term);
  };
  const ownNames = [method.name, ...method.owners, ...method.path.split(/[/.]/)];
  // A keyword or a word of a comment is shared by chance. A name that the test's code also uses is not.
  const code = method.code.replace(COMMENT, '').replace(method.doc, '');
  const inTest = new Set(wordsOf(`${clues.failure.test?.code.replace(COMMENT, '') ?? ''} ${clues.message}`));
  const shared = [...new Set(code.match(/(?<![\p{L}\d_])_?\p{L}[\p{L}\d_]{3,40}/gu))]
    .filter((identifier) => !ownNames.includes(identifier) && !EMPTY_WORDS.has(identifier.toLowerCase()))
    .filter((identifier) => weightOf(identifier) > 1 && wordsOf(identifier).every((word) => inTest.has(word)))
    .sort((a, b) => weightOf(b) - weightOf(a));
  return shared[0] === undefined ? undefined : `shares "${shared[0]}" with the test`;
}
