import { oncePer } from '../../system/once.js';
import { queryOf } from '../bm25.js';
import { isProduction, moduleName, relativeToBest, type CandidateIndex } from '../candidate-index.js';
import { wordsOf } from '../words.js';
import { withoutTestWords, type Clues } from './clues.js';
import { flowFrom } from './reach.js';
import type { Signals } from './signal.js';

/** The likeness of two names from which a class counts as the one that the test is about. */
const IS_SUBJECT = 0.66;

/** What the name of the test's class or file says it is about. */
export const subjectSignals: Signals<Clues> = {
  classUnderTest: {
    measure: (clues) => likenessToSubject(clues),
    oneIsEnough: true,
    reason: (value, unit) =>
      value >= 1 && isProduction(unit) ? 'in the class or module under test' : undefined,
  },

  usedByClassUnderTest: {
    measure: (clues) =>
      flowFrom(
        subjectMethods(clues).map((method) => ({ method, share: 1 })),
        clues.index,
      ),
  },

  namedByClassUnderTest: {
    measure(clues) {
      const paths = new Set(subjectMethods(clues).map(({ path }) => path));
      const names = new Set(
        [...paths].flatMap((path) => clues.index.files.get(path)?.text.match(/\w+/g) ?? []),
      );
      const classes = classesOf(clues.index);
      return clues.index.each(
        ({ path }, position) => !paths.has(path) && names.has(classes[position]?.module ?? ''),
      );
    },
  },

  fileSpeaksOfSubject: {
    measure(clues) {
      const { fileOf, texts } = filesOf(clues.index);
      const scores = relativeToBest(texts.score(queryOf(subjectNames(clues).flat())));
      return clues.index.each((_, position) => scores[fileOf[position] ?? 0] ?? 0);
    },
  },
};

function subjectNames({ failure: { test, className } }: Clues): string[][] {
  const names = [test ? moduleName(test.path) : '', className.split(/[.$]/).at(-1) ?? ''];
  return names.map((name) => withoutTestWords(wordsOf(name))).filter((words) => words.length > 0);
}

/** For each candidate, its file and outermost class. Methods of one class share the object. */
const classesOf = oncePer((index: CandidateIndex) => {
  const classes = new Map<string, { module: string; names: string[][] }>();
  return index.units.map(({ path, owners: [owner = ''] }) => {
    const key = `${path} ${owner}`;
    const known = classes.get(key) ?? {
      module: moduleName(path),
      names: [moduleName(path), owner].map(wordsOf),
    };
    classes.set(key, known);
    return known;
  });
});

const likenessToSubject = oncePer((clues: Clues) => {
  const subjects = subjectNames(clues);
  const likeness = oncePer(({ names }: { names: string[][] }) =>
    Math.max(0, ...names.flatMap((name) => subjects.map((subject) => sharedFraction(name, subject)))),
  );
  return Float64Array.from(classesOf(clues.index), likeness);
});

function subjectMethods(clues: Clues) {
  const likeness = likenessToSubject(clues);
  return clues.index.units.filter((_, position) => (likeness[position] ?? 0) >= IS_SUBJECT);
}

const filesOf = oncePer((index: CandidateIndex) => {
  let file = -1;
  const fileOf = index.units.map(({ path }, position) =>
    path === index.units[position - 1]?.path ? file : ++file,
  );
  return { fileOf, texts: index.texts.grouped(fileOf) };
});

function sharedFraction(a: readonly string[], b: readonly string[]): number {
  const all = new Set([...a, ...b]);
  return [...all].filter((word) => a.includes(word) && b.includes(word)).length / all.size;
}
