import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fetchFile } from '../../src/embedding/hub/repository.js';
import { cosine } from '../../src/embedding/vector-math.js';
import { silentLog } from '../../src/system/log.js';
import { compareWith } from '../embedding/compare.js';
import { load, referenceCases } from '../embedding/tiny-model.js';
import { folderWith } from '../support/folders.js';

const cacheDir = mkdtempSync(join(tmpdir(), 'farloc-test-'));
afterAll(() => rmSync(cacheDir, { recursive: true, force: true }));

test('roberta-base agrees with Python Transformers, with the tokenizer built from vocab.json and merges.txt', async () => {
  const folder = folderWith();
  for (const name of ['config.json', 'vocab.json', 'merges.txt', 'model.safetensors']) {
    await fetchFile({ id: 'FacebookAI/roberta-base' }, name, folder, silentLog);
  }
  const cases = referenceCases('roberta-base.json');
  for (const [precision, floor] of Object.entries({ float32: 0.9999, int8: 0.98 })) {
    const { ids, ...cosines } = await compareWith(cases, folder, precision, cacheDir);
    console.info(`Lowest cosines in ${precision}:`, cosines);
    expect(ids).toEqual(cases.map((entry) => entry.ids));
    expect(Math.min(cosines.alone, cosines.padded)).toBeGreaterThanOrEqual(floor);
  }
});

test.for([
  ['float32', 0.001],
  ['int8', 0.05],
])('UniXcoder reproduces its published cosines in %s', async ([precision, tolerance], { skip }) => {
  const { encoder, log } = await load('microsoft/unixcoder-base', { precision, cacheDir });
  const refusal = /config.json could not be downloaded from \S+ \(HTTP 40[134]\)/.exec(log.warnings.join());
  skip(refusal !== null, `microsoft/unixcoder-base is not served here: ${refusal}`);
  expect(log.warnings).toEqual([]);
  const [query, maximum, minimum] = await encoder.embed([
    'return maximum value',
    'def f(a,b): if a>b: return a else return b',
    'def f(a,b): if a<b: return a else return b',
  ]);
  expect(Math.abs(cosine(query, maximum) - 0.3002)).toBeLessThan(tolerance);
  expect(Math.abs(cosine(query, minimum) - 0.1881)).toBeLessThan(tolerance);
});

test("MiniLM's published ONNX files agree with its checkpoint converted here", async () => {
  const texts = referenceCases('roberta-base.json').map(({ text }) => text);
  const embed = async (name, precision) => (await load(name, { precision, cacheDir })).encoder.embed(texts);
  const converted = await embed('sentence-transformers/all-MiniLM-L6-v2', 'float32');
  for (const [precision, floor] of Object.entries({ float32: 0.9999, int8: 0.95 })) {
    const published = await embed('Xenova/all-MiniLM-L6-v2', precision);
    expect(Math.min(...published.map((vector, index) => cosine(vector, converted[index])))).toBeGreaterThan(
      floor,
    );
  }
});
