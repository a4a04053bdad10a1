import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withCheckpoint } from '../../../src/embedding/checkpoint/checkpoint.js';
import { Call, PickleReader } from '../../../src/embedding/checkpoint/pickle.js';
import { readValues } from '../../../src/embedding/checkpoint/tensor.js';
import { UserError } from '../../../src/system/errors.js';
import { folderWith } from '../../support/folders.js';
import { fixture } from '../tiny-model.js';

const CONTAINERS = ['zip.bin', 'legacy.bin', 'float32.safetensors', 'float16-views.bin'];

function readFrom(folder, bytes) {
  writeFileSync(join(folder, 'weights'), bytes);
  return withCheckpoint(join(folder, 'weights'), (checkpoint) => [
    checkpoint.read('embeddings.word_embeddings.weight', [340, 24]),
    checkpoint.read('pooler.dense.weight', [24, 24]),
  ]);
}

async function succeedsOrExplains(action) {
  try {
    await action();
    return true;
  } catch (error) {
    return error instanceof UserError;
  }
}

test('the three containers give the same values', async () => {
  const [zip, legacy, safetensors] = await Promise.all(
    CONTAINERS.map((name) => readFrom(folderWith(), fixture(`tiny/${name}`))),
  );
  expect(legacy).toEqual(zip);
  expect(safetensors).toEqual(zip);
});

test.each(CONTAINERS)('%s cut short anywhere is refused', async (name) => {
  const [folder, bytes] = [folderWith(), fixture(`tiny/${name}`)];
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), async (length) => {
      await expect(readFrom(folder, bytes.subarray(0, length))).rejects.toThrow(UserError);
    }),
  );
});

test.each(CONTAINERS)('%s with a damaged index is read or refused, and never crashes', async (name) => {
  const [folder, original] = [folderWith(), fixture(`tiny/${name}`)];
  const inIndex = fc.oneof(
    fc.nat(7000),
    fc.nat(3500).map((back) => original.length - 1 - back),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(inIndex, fc.nat(255)), { minLength: 1, maxLength: 4 }), (changes) => {
      const bytes = Buffer.from(original);
      for (const [offset, value] of changes) bytes[offset] = value;
      return succeedsOrExplains(() => readFrom(folder, bytes));
    }),
    { numRuns: 400 },
  );
});

test('any run of opcodes is read or refused', async () => {
  const byte = fc.constantFrom(
    0,
    1,
    2,
    ...Buffer.from('(.}])KNhqtRbQsuae\x85\x86\x8a\x8c\x93\x94c\n', 'latin1'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(byte, { maxLength: 40 }), (bytes) =>
      succeedsOrExplains(() => new PickleReader(Buffer.from(bytes)).next()),
    ),
    { numRuns: 2000 },
  );
});

test('a call in a pickle is recorded and not made', () => {
  const path = Buffer.from(join(folderWith(), 'made'));
  const pickle = Buffer.concat([
    Buffer.from('\x80\x02cos\nmkdir\nU', 'latin1'),
    Buffer.of(path.length),
    path,
    Buffer.from('\x85R.', 'latin1'),
  ]);
  expect(new PickleReader(pickle).next()).toEqual(new Call('os.mkdir', [String(path)]));
  expect(existsSync(path)).toBe(false);
});

test('a header that claims to be huge is refused before it is read', async () => {
  const bytes = Buffer.from('\xff\xff\xff\xff\xff\x00\x00\x00{}', 'latin1');
  await expect(readFrom(folderWith(), bytes)).rejects.toThrow('its header is over the 4 MB limit');
});

test('strides cannot blow a few bytes up into a large tensor', () => {
  const tensor = { type: 'F32', shape: [100_000, 8000], strides: [0, 0], start: 0, end: 4 };
  expect(() => readValues({ size: 4, read: () => Buffer.alloc(4) }, tensor)).toThrow(UserError);
});

test('tensors that name the same bytes again and again are refused', async () => {
  const entries = Array.from({ length: 20 }, (_, name) => [
    name,
    { dtype: 'F32', shape: [1000], data_offsets: [0, 4000] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const weights = Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.alloc(4000),
  ]);
  const readAll = (checkpoint) => checkpoint.names.map((name) => checkpoint.read(name, [1000]));
  await expect(withCheckpoint(join(folderWith({ weights }), 'weights'), readAll)).rejects.toThrow(
    'its tensors overlap',
  );
});

test('float16 is decoded exactly at its extremes', () => {
  const bytes = Buffer.from(Uint16Array.of(0x3c00, 0xc000, 0x7bff, 0x0001, 0x0400, 0xfc00).buffer);
  const tensor = { type: 'F16', shape: [6], strides: [1], start: 0, end: 12 };
  expect([...readValues({ size: 12, read: () => bytes }, tensor)]).toEqual([
    1,
    -2,
    65504,
    2 ** -24,
    2 ** -14,
    -Infinity,
  ]);
});
