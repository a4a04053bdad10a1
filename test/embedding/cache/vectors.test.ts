import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { VectorCache } from '../../../src/embedding/cache/vectors.js';
import { folderWith } from '../../support/folders.js';
import { recordingLog } from '../../support/log.js';
import { filesUnder } from '../tiny-model.js';

const open = (cacheDir, log = recordingLog()) => new VectorCache('model', cacheDir, log);
const vectorOf = (text) => Float32Array.of(Number(text), 0.5);

async function save(cache, ...texts) {
  for (const text of texts) cache.set(text, vectorOf(text));
  await cache.save();
}

test('runs that share the cache keep the vectors of both', async () => {
  const folder = folderWith();
  await Promise.all([save(open(folder), '1'), save(open(folder), '2')]);
  expect(['1', '2', '3'].map((text) => open(folder).get(text))).toEqual([
    vectorOf('1'),
    vectorOf('2'),
    undefined,
  ]);
});

test('many runs leave few files and lose nothing', async () => {
  const folder = folderWith();
  const texts = Array.from({ length: 20 }, (_, index) => String(index));
  for (const text of texts) await save(open(folder), text);
  expect(filesUnder(folder).length).toBeLessThanOrEqual(8);
  expect(texts.map((text) => open(folder).get(text))).toEqual(texts.map(vectorOf));
});

test('a damaged file is ignored, then removed', async () => {
  const folder = folderWith();
  await save(open(folder), '1');
  const [damaged] = filesUnder(folder);
  await save(open(folder), '2');
  writeFileSync(join(folder, damaged), readFileSync(join(folder, damaged)).fill(9, 21, 22));

  const log = recordingLog();
  const cache = open(folder, log);
  expect([cache.get('1'), cache.get('2')]).toEqual([undefined, vectorOf('2')]);
  expect(log.infos).toEqual([expect.stringContaining('damaged')]);
  await cache.save();
  expect(filesUnder(folder)).not.toContain(damaged);
  expect(open(folder).get('2')).toEqual(vectorOf('2'));
});

test('past 30,000 vectors the oldest that this run did not use are dropped', async () => {
  const folder = folderWith();
  await save(open(folder), ...Array.from({ length: 30_000 }, (_, index) => String(index)));
  const cache = open(folder);
  cache.get('0');
  await save(cache, '-1');
  const reopened = open(folder);
  expect(['0', '1', '2', '-1'].map((text) => Boolean(reopened.get(text)))).toEqual([true, false, true, true]);
});

test('a cache that cannot be written costs a warning only', async () => {
  const log = recordingLog();
  await save(open(join(folderWith({ file: '' }), 'file'), log), '1');
  expect(log.warnings).toEqual([expect.stringMatching(/not saved.*cache-dir/)]);
});

test('what a killed run left behind is swept up, and what a live one is writing is not', async () => {
  const folder = folderWith();
  for (const run of ['killed', 'live']) {
    mkdirSync(join(folder, 'scratch-v1', run), { recursive: true });
    writeFileSync(join(folder, 'scratch-v1', run, 'part'), '');
  }
  utimesSync(join(folder, 'scratch-v1', 'killed'), 0, 0);
  await save(open(folder), '1');
  expect(filesUnder(join(folder, 'scratch-v1'))).toEqual([join('live', 'part')]);
});
