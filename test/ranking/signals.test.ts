import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseOptions } from '../../src/config/parse.js';
import { groupOf } from '../../src/evidence/symptoms.js';
import { qualifiedName } from '../../src/model/unit.js';
import { investigate, survey } from '../../src/pipeline/investigate.js';
import { loadRankerModel } from '../../src/ranking/ranker-model.js';
import { indexed } from '../../src/ranking/retrieve.js';
import { readDescription, readMeaning, readScene, SIGNAL_NAMES } from '../../src/ranking/signals/index.js';
import { sceneOf } from '../../src/ranking/signals/scene.js';
import { collectTestResults } from '../../src/reports/test-results.js';
import { silentLog } from '../../src/system/log.js';
import { packageFile } from '../../src/system/package-files.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { changeBetween } from '../support/changes.js';
import { folderWith } from '../support/folders.js';
import { testReport } from '../support/lending.js';

const [CART, TAX, CLOCK] = ['Cart', 'Tax', 'Clock'].map((name) => `src/main/java/shop/${name}.java`);
const TEST = 'src/test/java/shop/CartTest.java';

const HEAD = {
  [CART]: `package shop;
class Cart {
  Cart() { }
  void addItem(String label) {
    split(label, "%");
  }
  /** Gives the grand total, with a voucher. */
  int grandTotal() {
    // Each row counts.
    for (int row : rows) sum += Tax.levy(row) * 2;
    return sum;
  }
  void empty() {
    Clock.tick(1);
  }
}`,
  [TAX]: `package shop;
class Tax {
  static final int RATE = 21;
  static int levy(int net) {
    if (net > RATE) throw new TaxException("surcharge");
    return net;
  }
  static int exempt() {
    return 0; // cart
  }
}`,
  [CLOCK]: `package shop;
class Clock {
  static void tick(long step) {
    now++;
  }
}`,
  'src/main/java/shop/Idle.java': 'package shop;\nclass Idle {\n  void rest() {\n    nap();\n  }\n}',
  [TEST]: `package shop;
class CartTest {
  @Test void grandTotalOfOne() {
    cart.addItem("voucher 5%");
    assertEquals(7, cart.grandTotal());
  }
  @Test void empties() {
    cart.empty();
  }
}`,
  'src/main/java/shop/Till.java': `package shop;
import java.util.Map;
class Till {
  static final String FEE = "surcharge";
  int open(final int cash) {
    return cash;
  }
  int close(int cash) {
    return cash - 1;
  }
  int count() {
    return 0;
  }
}`,
  'rates.csv': 'New words\n',
  'src/test/resources/grandTotalOfOne.json': '[2]\n',
};

const BASE = {
  ...HEAD,
  [TAX]: HEAD[TAX].replace('21', '20').replace('"surcharge"', '"old"').replace('return net', 'return -net'),
  [CLOCK]: HEAD[CLOCK].replace('long step', 'int step'),
  'src/main/java/shop/Till.java': `package shop;
import java.util.List;
class Till {
  static final String FEE = "fee";
  int open(int cash) {
    return cash;
  }
  int close(int cash) {
    return cash + 1;
  }
  int voucherCode() {
    return 0;
  }
}`,
  'src/main/java/shop/Idle.java': 'package shop;\nclass Idle {\n}',
  'rates.csv': 'Old words\n',
  'src/test/resources/grandTotalOfOne.json': '[1]\n',
};

const failure = {
  className: 'shop.CartTest',
  name: 'grandTotalOfOne',
  type: 'shop.TaxException',
  message: 'surcharge needs voucherCode',
  frames: [
    'shop.Tax.levy(Tax.java:5)',
    'shop.Cart.grandTotal(Cart.java:10)',
    'shop.CartTest.grandTotalOfOne(CartTest.java:5)',
  ],
};
const ran = (test, files) => ({
  tests: [`shop.CartTest#${test}`],
  lines: new Map(Object.entries(files).map(([path, lines]) => [path, new Set(lines)])),
});
const rerun = {
  tool: 'maven',
  failing: [ran('grandTotalOfOne', { [CART]: [3, 5, 10], [TAX]: [5] })],
  passing: [ran('empties', { [CART]: [3, 14], [CLOCK]: [4] })],
  flaky: [],
};

/** Each signal's value for each unit, by name. Every method is a candidate, whether or not it ran. */
async function valuesWith(base) {
  const workspace = openWorkspace(
    folderWith({ ...HEAD, ...testReport(failure, { className: 'shop.CartTest', name: 'empties' }) }),
  );
  const tests = await collectTestResults(workspace, undefined, silentLog);
  const host = { log: silentLog, loadChange: async () => changeBetween(base, HEAD) };
  const sources = await survey(workspace, parseOptions({}), host);
  const gathered = (found) => investigate(tests, sources, async () => found);
  const evidence = { ...(await gathered(undefined)), runs: (await gathered(rerun)).runs };
  const scene = sceneOf(groupOf(evidence.failures), indexed(evidence));
  const { index } = scene;
  const readings = {
    ...readScene(scene),
    ...readDescription({
      index,
      description: 'Cart.grandTotal should apply the voucher, but stops at the levy',
    }),
    ...readMeaning({
      index,
      cosines: new Map(index.units.map(({ id, name }) => [id, Number(name === 'levy')])),
    }),
  };
  return (signal, name) =>
    readings[signal].values[index.units.findIndex((unit) => qualifiedName(unit) === name)];
}

/** A signal, a unit that it favours, and one that it favours less. */
const CASES = [
  ['stackDepth', 'Tax.levy', 'Cart.grandTotal'],
  ['inStack', 'Cart.grandTotal', 'Cart.addItem'],
  ['createsException', 'Tax.levy', 'Cart.grandTotal'],
  ['nearFailingLine', 'Cart.grandTotal', 'Cart.addItem'],
  ['reachedByFailingTests', 'Cart.addItem', 'Cart.empty'],
  ['feedsFailingLine', 'Cart.addItem', 'Cart.empty'],
  ['testName', 'Cart.grandTotal', 'Cart.addItem'],
  ['testWords', 'Cart.grandTotal', 'Idle.rest'],
  ['testNamePhrases', 'Cart.grandTotal', 'Cart.addItem'],
  ['testWordsRank', 'Cart.grandTotal', 'Idle.rest'],
  ['rareTestWords', 'Cart.grandTotal', 'Cart.empty'],
  ['callerHasTestWords', 'Tax.levy', 'Tax.exempt'],
  ['inputWords', 'Cart.grandTotal', 'Cart.addItem'],
  ['inputSymbols', 'Cart.addItem', 'Cart.grandTotal'],
  ['classUnderTest', 'Cart.empty', 'Tax.levy'],
  ['usedByClassUnderTest', 'Clock.tick', 'Idle.rest'],
  ['namedByClassUnderTest', 'Tax.exempt', 'Idle.rest'],
  ['fileSpeaksOfSubject', 'Tax.levy', 'Clock.tick'],
  ['operatorCount', 'Cart.grandTotal', 'Cart.empty'],
  ['callCount', 'Cart.empty', 'Tax.exempt'],
  ['hasLoop', 'Cart.grandTotal', 'Tax.levy'],
  ['commentCount', 'Cart.grandTotal', 'Tax.levy'],
  ['isDocumented', 'Cart.grandTotal', 'Tax.levy'],
  ['isConstructor', 'Cart.Cart', 'Cart.empty'],
  ['describedMethod', 'Cart.grandTotal', 'Tax.levy'],
  ['describedWords', 'Tax.levy', 'Tax.exempt'],
  ['describedWordsRank', 'Cart.grandTotal', 'Idle.rest'],
  ['callerHasDescribedWords', 'Tax.levy', 'Tax.exempt'],
  ['describedSymptom', 'Tax.levy', 'Cart.grandTotal'],
  ['describedName', 'Tax.levy', 'Cart.addItem'],
  ['describedClass', 'Cart.empty', 'Tax.levy'],
  ['calledByDescribedMethod', 'Tax.levy', 'Clock.tick'],
  ['similarity', 'Tax.levy', 'Cart.grandTotal'],
  ['ranInFailures', 'Cart.Cart', 'Cart.empty'],
  ['ochiai', 'Cart.addItem', 'Cart.Cart'],
  ['reachedByPassingTests', 'Cart.empty', 'Cart.addItem'],
  ['changed', 'Clock.tick', 'Cart.empty'],
  ['changeBrokeOldTest', 'Tax.levy', 'Cart.grandTotal'],
  ['changeSize', 'Tax.levy', 'Clock.tick'],
  ['changeOchiai', 'Tax.levy', 'Clock.tick'],
  ['changeRan', 'Tax.RATE', 'Clock.tick'],
  ['changeReached', 'Tax.RATE', 'Clock.tick'],
  ['changeOnStack', 'Tax.levy', 'Clock.tick'],
  ['changeInMessage', 'Tax.levy', 'Tax.RATE'],
  ['isNoMethod', 'Tax.RATE', 'Tax.levy'],
  ['changeIsFormality', 'Till.open', 'Till.close'],
  ['changeIsNew', 'Idle.rest', 'Till.close'],
  ['changeSwapsOperator', 'Till.close', 'Clock.tick'],
  ['failurePointsAtEdit', 'Till.count', 'Tax.levy'],
  ['valueReplaced', 'Tax.RATE', 'Tax.levy'],
  ['valueReplacedShare', 'Tax.RATE', 'import java.util.Map'],
  ['valueInFailure', 'Till.FEE', 'Tax.RATE'],
  ['fileNamesTest', 'grandTotalOfOne.json', 'rates.csv'],
  ['isImport', 'import java.util.Map', 'Till.FEE'],
  ['isUnusedFile', 'rates.csv', 'Tax.RATE'],
];
const CASES_WITH_CHANGED_TEST = [['isTest', 'CartTest.grandTotalOfOne', 'Tax.levy']];

describe.each([
  ['with the tests as they were', BASE, CASES],
  ['with a changed test', { ...BASE, [TEST]: HEAD[TEST].replace('7', '8') }, CASES_WITH_CHANGED_TEST],
])('%s', (_, base, cases) => {
  let values;

  it.each(cases)('%s favours %s over %s', async (signal, higher, lower) => {
    const valueOf = await (values ??= valuesWith(base));
    expect(valueOf(signal, higher)).toBeGreaterThan(valueOf(signal, lower));
  });
});

it('has a case for every signal', () => {
  const tested = [...CASES, ...CASES_WITH_CHANGED_TEST].map(([signal]) => signal);
  expect(tested.sort()).toEqual(Object.values(SIGNAL_NAMES).flat().sort());
});

it.each(['inStack', 'ochiai'])('refuses a model in which %s has another name', (name) => {
  const text = readFileSync(packageFile('models', 'ranker.json'), 'utf8');
  const folder = folderWith({ 'ranker.json': text.replaceAll(`"${name}"`, '"renamed"') });
  expect(() => loadRankerModel(join(folder, 'ranker.json'))).toThrow(
    new RegExp(`bench:fit.*renamed.*${name}`, 's'),
  );
});
