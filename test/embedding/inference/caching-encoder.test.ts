import { expect, onTestFinished, test, vi } from 'vitest';
import { VectorCache } from '../../../src/embedding/cache/vectors.js';
import { CachingEncoder } from '../../../src/embedding/inference/caching-encoder.js';
import { folderWith } from '../../support/folders.js';
import { recordingLog } from '../../support/log.js';
import { load, tinyFiles } from '../tiny-model.js';

/** Each digit is a token, and an input's vector is its first two digits. */
function digitEncoder() {
  const model = {
    card: { prefix: [-1], suffix: [-2], maxTokens: 4, batchable: false },
    tokenize: (text) => [...text.replaceAll(' ', '')].map(Number),
    run: vi.fn(async (inputs) => inputs.map((ids) => Float32Array.from(ids.slice(1, 3)))),
  };
  const log = recordingLog();
  return {
    model,
    log,
    encoder: new CachingEncoder('digits', model, new VectorCache('model', folderWith(), log), log),
  };
}

test('a text over the limit is max-pooled over its chunks, then made a unit vector', async () => {
  const { encoder } = digitEncoder();
  expect(await encoder.embed(['301402'])).toEqual([Float32Array.of(0.6, 0.8)]);
  expect(encoder.countTokens('301402')).toBe(12);
});

test('texts that differ only in whitespace are embedded once', async () => {
  const { encoder, model } = digitEncoder();
  const [first, second] = await encoder.embed(['3 4', '\t3\n  4\n']);
  expect(second).toEqual(first);
  expect(model.run).toHaveBeenCalledTimes(1);
});

test('at the deadline the most promising texts are done, and a half-done one is left out', async () => {
  const { encoder, model } = digitEncoder();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => model.run.mock.calls.length);
  onTestFinished(() => clock.mockRestore());
  expect(await encoder.embed(['10', '1234', '01'], { deadline: 2 })).toEqual([
    Float32Array.of(1, 0),
    undefined,
    undefined,
  ]);
});

test.each([
  [() => Promise.reject(new Error('out of memory')), 'out of memory'],
  [() => Promise.resolve([Float32Array.of(NaN, 1)]), 'not numbers'],
])('a model that breaks down gives a warning and no vector (%#)', async (run, cause) => {
  const { encoder, model, log } = digitEncoder();
  model.run.mockImplementation(run);
  expect(await encoder.embed(['12'])).toEqual([undefined]);
  expect(log.warnings).toEqual([expect.stringContaining(cause)]);
});

test('a later run has the vectors even past its deadline, unless it runs another model', async () => {
  const folder = folderWith(tinyFiles());
  const texts = ['', 'int total() { return 1; }', 'a += b; '.repeat(50)];
  const { encoder, cacheDir, close } = await load(folder);
  const vectors = await encoder.embed(texts);
  await close();
  expect(vectors.map((vector) => vector.length)).toEqual([24, 24, 24]);

  const same = await load(folder, { cacheDir });
  expect(await same.encoder.embed([...texts, 'new'], { deadline: 0 })).toEqual([...vectors, undefined]);
  const other = await load(folder, { cacheDir, precision: 'int8' });
  expect(await other.encoder.embed(texts, { deadline: 0 })).toEqual([undefined, undefined, undefined]);
});
