import { expect, it } from 'vitest';
import { environmentJudge } from '../../src/evidence/verdict.js';
import { changeOf } from '../support/changes.js';
import { fromReports } from './recorded.js';

const environmentVerdict = environmentJudge(undefined);
const inProduction = [{ method: {}, inTest: false }];
const failure = (type, message, { frames = [], cause } = {}) => ({
  type,
  message,
  chain: [{ heading: `${type}: ${message}`, frames }, ...(cause ? [{ heading: cause, frames: [] }] : [])],
});

it.each([
  failure('java.net.UnknownHostException', 'db.internal', { frames: inProduction }),
  failure('java.lang.IllegalStateException', 'no context', {
    cause: 'java.net.ConnectException: Connection refused',
  }),
  failure('java.lang.IllegalStateException', 'Could not find a valid Docker environment'),
  failure('Error', 'connect ECONNREFUSED 127.0.0.1:5432'),
  failure('OSError', '[Errno 28] No space left on device'),
  failure('java.lang.OutOfMemoryError', 'Java heap space'),
  failure('java.util.concurrent.TimeoutException', 'slow() timed out after 5 seconds'),
])('puts $type: $message down to the environment', (example) => {
  expect(environmentVerdict(example)?.kind).toBe('environment');
});

it.each([
  failure('org.opentest4j.AssertionFailedError', 'expected: <Connection refused> but was: <null>'),
  failure('java.lang.OutOfMemoryError', 'Java heap space', { frames: inProduction }),
  failure('org.junit.runners.model.TestTimedOutException', 'test timed out after 50 ms', {
    frames: inProduction,
  }),
  failure('java.lang.NullPointerException', 'connection is null'),
])('leaves $type: $message to the code', (example) => {
  expect(environmentVerdict(example)).toBeUndefined();
});

const replacing = (path, before, after) =>
  changeOf(path, [
    { kind: 'removed', line: 1, text: before },
    { kind: 'added', line: 1, text: after },
  ]);

it.each([
  ['connect ECONNREFUSED 127.0.0.1:5433', 'db.port=5432', 'db.port=5433', undefined],
  ['getaddrinfo ENOTFOUND db.intrnal', 'url: http://db.internal/a', 'url: http://db.intrnal/a', undefined],
  ['Connection refused', 'url=jdbc:h2://localhost:5432/a', 'url=jdbc:h2://localhost:5433/a', undefined],
  ['connect ECONNREFUSED 127.0.0.1:6379', 'db.port=5432', 'db.port=5433', 'environment'],
  ['Connection refused', 'timeout: 30', 'timeout: 45', 'environment'],
  ['Connection refused', 'connect("db:5432", 1)', 'connect("db:5432", 2)', 'environment'],
])('weighs "%s" against a change from %s to %s', (message, before, after, kind) => {
  expect(environmentJudge(replacing('app.yml', before, after))(failure('Error', message))?.kind).toBe(kind);
});

it.each([
  ['socket.port', 'PORT'],
  ['socket.unraised', 'check'],
])('blames the change, and not the network, in %s', async (name, culprit) => {
  const { groups, suspects } = await fromReports(name);
  expect([groups[0].verdict, suspects[0].name]).toEqual(['code', culprit]);
});

it.each([
  ['pytest.reworded', 'post/counter.py', 9, 'changes "Parcel" to "Packet"'],
  ['jest.snapshot', 'src/counter.js', 8, 'changes "Thank you" to "Thanks"'],
  ['vitest.snapshot', 'src/counter.ts', 8, 'changes "Thank you" to "Thanks"'],
])(
  'says that the test may be out of date in %s, and names the changed line first',
  async (name, path, line, words) => {
    const { groups, suspects } = await fromReports(name);
    expect(groups).toMatchObject([
      { verdict: 'outdated-test', verdictReason: expect.stringContaining(`${path}:${line} ${words}`) },
    ]);
    expect(suspects[0]).toMatchObject({ path, line });
  },
);

it('says so of snapshots also when no literal explains them', async () => {
  const { groups } = await fromReports('jest.snapshot', (text, path) =>
    path === 'junit.xml' ? text.replace('Thanks', 'Bye') : text,
  );
  expect(groups[0].verdictReason).toMatch(/^Only snapshots differ/);
});

it.each(['maven.constant', 'jest.constant'])(
  'does not excuse a constant that the test never names, in %s',
  async (name) => {
    const { groups, suspects } = await fromReports(name);
    expect([groups[0].verdict, suspects[0].name]).toEqual(['code', expect.stringMatching(/BASE$/)]);
  },
);

it.each([
  ['a pattern that ignores case', 'gate.label', '"Come in" to "Enter"'],
  ['a page that pytest shortened', 'bell.reworded', '"Closed for repairs" to "Shut until May"'],
])('sees an outdated test behind %s', async (_, name, replacement) => {
  expect((await fromReports(name)).groups).toMatchObject([
    { verdict: 'outdated-test', verdictReason: expect.stringContaining(replacement) },
  ]);
});
