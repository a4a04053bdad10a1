import { expect, it } from 'vitest';
import { environmentVerdict } from '../../src/evidence/verdict.js';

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
