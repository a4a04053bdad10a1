import { expect, it } from 'vitest';
import { openCodebase } from '../../src/code/codebase.js';
import { productionFrames, traceFailure } from '../../src/evidence/traced-failure.js';
import { qualifiedName } from '../../src/model/unit.js';
import { createPathResolver } from '../../src/reports/paths.js';
import { collectTestResults } from '../../src/reports/test-results.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { messageLines } from '../../src/render/wording.js';
import { diagnose, fromReports, recording, redBuild } from './recorded.js';

async function traced(name, edit = undefined) {
  const workspace = openWorkspace(redBuild(name, edit).root);
  const codebase = await openCodebase(workspace, {}, silentLog);
  const sources = { workspace, codebase, resolve: await createPathResolver(workspace) };
  const { failures } = await collectTestResults(workspace, undefined, silentLog);
  return Promise.all(failures.map((failure) => traceFailure(failure, sources)));
}

const stackOf = (failure) => productionFrames(failure).map(({ method }) => qualifiedName(method));

it.each([
  ['a line past the end of the file', 'kotlin.inline', 'heavy', ['band', 'price']],
  ['a mock', 'junit.wrapped', 'verifies', []],
  ['what assertAll suppressed', 'junit.wrapped', 'all', ['Counter.label']],
  ["a field's initialiser", 'maven.field', 'pricesAParcel', ['Rates.LIMIT', 'Counter.price']],
  [
    'a class that failed to initialise before',
    'maven.field',
    'countsSteps',
    ['Rates.LIMIT', 'Counter.price'],
  ],
  ['a Go panic', 'go.panic', 'TestBand', ['Band']],
  ['an indented Go stack', 'go.recovered', 'TestBand', ['Band']],
  ['a Go race', 'go.race', 'TestPrice', ['PerKilo', 'Price']],
  ["node:test's cause", 'node.thrown', 'prices a parcel', ['perKilo', 'price']],
])('finds the code that ran behind %s', async (_, name, test, stack) => {
  expect(stackOf((await traced(name)).find((failure) => failure.name === test))).toEqual(stack);
});

it.each([
  ['junit.wrapped', 'value of: price(...)\nexpected: 200\nbut was : 210'],
  ['jest.snapshot', 'Error: expect(received).toMatchSnapshot()\n- "Thank you",\n+ "Thanks",'],
  ['vitest.snapshot', 'Error: Snapshot `prints a receipt 1` mismatched\n- "Thank you",\n+ "Thanks",'],
  ['go.panic', 'panic: runtime error: index out of range [3] with length 3 [recovered, repanicked]'],
])('keeps what %s says of the values', async (name, message) => {
  expect((await traced(name)).map((failure) => failure.message)).toContain(message);
});

it('gives the contexts that Spring skipped the cause of the first, and groups them by it', async () => {
  const { failures, groups, suspects } = await fromReports('spring.context');
  const rootCause = {
    type: 'java.lang.ArrayIndexOutOfBoundsException',
    message: 'Index 2 out of bounds for length 2',
  };
  expect(failures).toMatchObject([
    { rootCause },
    { rootCause, message: expect.stringContaining('threshold') },
  ]);
  expect(groups).toHaveLength(1);
  expect(suspects[0].name).toBe('Counter.label');
});

it.each([
  ['testng.thrice', ['open', 'charges', 'labels', 'prices[1, 160](2)', 'prices[2, 200](3)']],
  ['unnamed.thrice', ['prices', 'charges']],
])("counts a failure once among TestNG's three reports, in %s", async (name, names) => {
  expect((await traced(name)).map((failure) => failure.name)).toEqual(names);
});

it("takes the calls of a scenario's earlier steps, and of no other scenario, for the test's", async () => {
  const [{ test }] = await traced('cucumber.steps');
  expect(test.calls.map(({ name }) => name).sort()).toEqual(['Counter', 'assertEquals', 'price']);
});

it('suspects the function that holds a failing doctest, with no diff', async () => {
  const { failures, suspects } = await diagnose(redBuild('pytest.doctest').root);
  expect(failures[0].location).toEqual({ path: 'post/rates.py', line: 9 });
  expect(suspects[0]).toMatchObject({ name: 'per_kilo', reason: expect.not.stringContaining('exception') });
});

it.each([
  [
    'its case',
    (output) => `<testcase name="t"><error message="exited with error code 1"/>${output}</testcase>`,
  ],
  [
    'its suite',
    (output) => `<testcase name="t"><error message="exited with error code 1"/></testcase>${output}`,
  ],
])('reads a trace that is only in the captured output of %s', async (_, layout) => {
  const printed = recording('pytest.unittest')['build.log'];
  const report = `<testsuite name="t">${layout(`<system-out><![CDATA[token: hunter2\n\n${printed}]]></system-out>`)}</testsuite>`;
  const [failure] = await traced('pytest.renamed', (text, path) => (path === 'junit.xml' ? report : text));
  expect(failure.rootCause).toMatchObject({ type: 'ImportError' });
  expect(failure.trace).not.toContain('hunter2');
});

it.each([
  ['gate.label', /^TestingLibraryElementError: Unable to find .* name `\/come in\/i`$/],
  ['bell.fixture', /^fixture 'tower' not found$/],
  ['bell.reworded', /^AssertionError: assert b'Closed for repairs' in .*$/],
])('shows only the error of %s', async (name, shown) => {
  const [failure] = (await fromReports(name)).failures;
  expect(messageLines(failure).join('\n')).toMatch(shown);
  expect(failure.message).not.toMatch(/\[\d+m|element text/);
});
