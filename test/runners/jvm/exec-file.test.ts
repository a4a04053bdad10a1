import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sessionsOf } from '../../../src/runners/jvm/exec-file.js';

const text = (value) => [0, Buffer.byteLength(value), ...Buffer.from(value)];
const varInt = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varInt(value >> 7)]);

function sessionBytes(classes) {
  const blocks = classes.map(({ id, name, probes }) => [
    ...[0x11, ...Buffer.from(id, 'hex'), ...text(name), ...varInt(probes)],
    ...Array(Math.ceil(probes / 8)).fill(1),
  ]);
  return Buffer.from([1, 0xc0, 0xc0, 0x10, 7, 0x10, ...text('host'), ...Array(16).fill(1), ...blocks.flat()]);
}

const ranClass = fc.record({
  id: fc.stringMatching(/^[0-9a-f]{16}$/),
  name: fc.string({ unit: 'grapheme', maxLength: 5 }),
  probes: fc.nat(20_000),
});

describe('a JaCoCo data file', () => {
  it('is split into what each JVM wrote', () => {
    fc.assert(
      fc.property(fc.array(fc.array(ranClass, { maxLength: 3 }), { maxLength: 3 }), (jvms) => {
        const sessions = sessionsOf(Buffer.concat(jvms.map(sessionBytes)));
        expect(sessions.map(({ bytes }) => bytes.toString('hex'))).toEqual(
          jvms.map((jvm) => sessionBytes(jvm).toString('hex')),
        );
        expect(sessions.map(({ classes }) => classes)).toEqual(
          jvms.map((jvm) => jvm.map(({ id, name }) => ({ id, name }))),
        );
      }),
    );
  });

  it('loses only its last class when it is cut off inside it', () => {
    fc.assert(
      fc.property(ranClass, ranClass, fc.integer({ min: 1, max: 12 }), (first, last, cut) => {
        const [session] = sessionsOf(sessionBytes([first, last]).subarray(0, -cut));
        expect(session.bytes.equals(sessionBytes([first]))).toBe(true);
      }),
    );
  });
});
