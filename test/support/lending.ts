import { parseOptions } from '../../src/config/parse.js';
import { locate, standardParts } from '../../src/pipeline/locate.js';
import { folderWith } from './folders.js';
import { recordingLog } from './log.js';

export const FINES = 'src/main/java/lib/Fines.java';
export const ISBN = 'src/main/java/lib/Isbn.java';

/** A lending library in Java, with two unrelated classes and their tests. */
export const sources = {
  'pom.xml': '<project/>',
  [FINES]: `package lib;
class Fines {
  int fineFor(int daysLate) {
    return daysLate > 0 ? dailyRate(daysLate) * daysLate : 0;
  }
  private int dailyRate(int daysLate) {
    if (daysLate > 7) return 50;
    return 20;
  }
  int waive(int fine) {
    return 0;
  }
}`,
  [ISBN]: `package lib;
class Isbn {
  static Isbn parse(String text) {
    checkLength(text);
    return new Isbn();
  }
  static void checkLength(String text) {
    if (text.length() != 10) throw new IllegalArgumentException("wrong number of digits");
  }
}`,
  'src/test/java/lib/FinesTest.java': `package lib;
class FinesTest {
  @Test void fineForAWeek() {
    assertEquals(350, new Fines().fineFor(7));
  }
  @Test void waivedFineIsZero() {
    assertEquals(0, new Fines().waive(10));
  }
}`,
  'src/test/java/lib/IsbnTest.java': `package lib;
class IsbnTest {
  @Test void parsesThirteenDigits() {
    Isbn.parse("9780000000002");
  }
}`,
};

export const wrongFine = {
  className: 'lib.FinesTest',
  name: 'fineForAWeek',
  type: 'org.opentest4j.AssertionFailedError',
  message: 'expected: <350> but was: <140>',
  frames: [
    'org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)',
    'lib.FinesTest.fineForAWeek(FinesTest.java:4)',
  ],
};

export const refusedIsbn = {
  className: 'lib.IsbnTest',
  name: 'parsesThirteenDigits',
  type: 'java.lang.IllegalArgumentException',
  message: 'wrong number of digits',
  frames: [
    'lib.Isbn.checkLength(Isbn.java:8)',
    'lib.Isbn.parse(Isbn.java:4)',
    'lib.IsbnTest.parsesThirteenDigits(IsbnTest.java:4)',
  ],
};

export const passingWaiver = { className: 'lib.FinesTest', name: 'waivedFineIsZero' };

const escaped = (text) => text.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A Surefire report. A test without a `type` passed. */
export function testReport(...tests) {
  const cases = tests.map(({ className, name, type, message, frames = [] }) => {
    const trace = [`${type}: ${message}`, ...frames.map((frame) => `\tat ${frame}`)].join('\n');
    const failure = type
      ? `<failure type="${type}" message="${escaped(message)}">${escaped(trace)}</failure>`
      : '';
    return `<testcase classname="${className}" name="${escaped(name)}">${failure}</testcase>`;
  });
  return { 'target/surefire-reports/TEST-all.xml': `<testsuite name="all">${cases.join('')}</testsuite>` };
}

/** A Cobertura report, from paths to covered lines. */
export function coverageReport(covered) {
  const classes = Object.entries(covered).map(([path, lines]) => {
    const hits = lines.map((line) => `<line number="${line}" hits="1"/>`);
    return `<class filename="${path}"><lines>${hits.join('')}</lines></class>`;
  });
  const xml = `<coverage><packages><package><classes>${classes.join('')}</classes></package></packages></coverage>`;
  return { 'target/site/cobertura/coverage.xml': xml };
}

export const everythingRan = coverageReport({ [FINES]: [4, 7, 8, 11], [ISBN]: [4, 8] });

/** Runs the whole pipeline on the library, with no encoder unless `parts` gives one. */
export function locateIn(files, inputs = {}, { host = {}, parts = {} } = {}) {
  const options = parseOptions({ encoder: parts.loadEncoder ? 'auto' : 'none', ...inputs });
  const root = folderWith({ ...sources, ...files });
  return locate(root, options, { log: recordingLog(), ...host }, { ...standardParts, ...parts });
}

export const namesOf = ({ suspects }) => suspects.map(({ name }) => name);
export const suspectNamed = ({ suspects }, name) => suspects.find((suspect) => suspect.name === name);
