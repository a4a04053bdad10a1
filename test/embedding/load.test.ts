import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { modelFolder } from '../../src/embedding/cache-folder.js';
import { writeInventory } from '../../src/embedding/cache/inventory.js';
import { sha256 } from '../../src/embedding/digest.js';
import { pinnedModels } from '../../src/embedding/hub/manifest.js';
import { cosine } from '../../src/embedding/vector-math.js';
import { fakeHub } from '../support/fake-hub.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { filesUnder, load, referenceCases, tinyFiles } from './tiny-model.js';

vi.mock('../../src/embedding/hub/manifest.js', { spy: true });

const [unixcoder, miniLm] = pinnedModels();
const [query, ...answers] = referenceCases().slice(0, 3);

/** The shipped pins, with the tiny model's checksums and cosines in place of the real ones. */
function pinTinyModel({ checkpoint = 'zip.bin', error = 0, prefix = unixcoder.knownAnswers.prefix } = {}) {
  const files = tinyFiles({ checkpoint });
  const checksums = Object.fromEntries(
    Object.entries(unixcoder.files).map(([name, pinned]) => [name, pinned && sha256(files[name])]),
  );
  const knownAnswers = {
    ...unixcoder.knownAnswers,
    prefix,
    answers: unixcoder.knownAnswers.answers.map(({ text }, index) => ({
      text,
      cosine: cosine(query.vector, answers[index].vector) + error,
    })),
  };
  pinnedModels.mockReturnValue([
    { ...unixcoder, files: checksums, knownAnswers },
    { ...miniLm, files: checksums },
  ]);
  return files;
}

const hubWith = (files, revisions = [unixcoder.revision]) =>
  fakeHub({ [unixcoder.id]: { files, revisions } });

beforeEach(() => void pinTinyModel());

describe('auto', () => {
  test.each([
    ['zip.bin', 'int8'],
    ['legacy.bin', 'int8'],
    ['zip.bin', 'float32'],
  ])("converts UniXcoder's four files at the pinned revision (%s, %s)", async (checkpoint, precision) => {
    const hub = await hubWith(pinTinyModel({ checkpoint }));
    const { encoder, log } = await load('auto', { precision });
    expect(log.warnings).toEqual([]);
    expect(encoder.name).toBe('microsoft/unixcoder-base');
    expect(cosine((await encoder.embed([query.text]))[0], query.vector)).toBeGreaterThan(0.999);
    expect(hub.requests.map(({ revision, file }) => `${revision} ${file}`)).toEqual(
      ['config.json', 'vocab.json', 'merges.txt', 'pytorch_model.bin'].map(
        (file) => `${unixcoder.revision} ${file}`,
      ),
    );
  });

  test('keeps no checkpoint, and needs no network once warm', async () => {
    const hub = await hubWith(tinyFiles());
    const { cacheDir } = await load('auto');
    expect(filesUnder(cacheDir).map((path) => basename(path))).toEqual([
      'card.json',
      'inventory.json',
      'model.onnx',
      'model.onnx_data',
      'tokenizer.json',
    ]);
    hub.requests.length = 0;
    expect((await load('auto', { cacheDir })).encoder.name).toBe(unixcoder.id);
    expect(hub.requests).toEqual([]);
  });

  test('takes main from a mirror that lacks the pinned revision', async () => {
    await hubWith(tinyFiles(), []);
    expect((await load('auto')).encoder.name).toBe(unixcoder.id);
  });

  test('steps down to MiniLM with one warning, and does not retry a refusal', async () => {
    const hub = await fakeHub({ [miniLm.id]: { files: tinyFiles() } });
    const { encoder, log } = await load('auto');
    expect(encoder.name).toBe('Xenova/all-MiniLM-L6-v2');
    expect(log.warnings).toEqual([
      expect.stringMatching(
        /unixcoder-base cannot be used.*HTTP 401.*HF_ENDPOINT.*Trying Xenova\/all-MiniLM-L6-v2 instead/,
      ),
    ]);
    expect(hub.requests.filter(({ id }) => id === unixcoder.id)).toHaveLength(2);
  });

  test('ends without an encoder when no model can be had, and says so', async () => {
    await fakeHub();
    const { encoder, log } = await load('auto');
    expect(encoder).toBeUndefined();
    expect(log.warnings).toEqual([
      expect.stringContaining('Trying'),
      expect.stringContaining('Ranking without an encoder'),
    ]);
  });
});

describe('a pinned model', () => {
  test('is discarded when its checksum differs', async () => {
    await hubWith(tinyFiles({ checkpoint: 'legacy.bin' }));
    const { log, cacheDir } = await load(unixcoder.id);
    expect(log.warnings).toEqual([
      expect.stringMatching(/pytorch_model.bin from .* has the checksum \w{64}, not the pinned/),
    ]);
    expect(filesUnder(cacheDir)).toEqual([]);
  });

  test.each([
    ['float32', { error: 0.005 }, /gives the cosines .* are published/],
    ['int8', { error: 0.06 }, /gives the cosines .* Set encoder-precision to float32/],
    ['int8', { prefix: [0, 5, 2] }, /start with the ids 0 6 2, not 0 5 2/],
  ])(
    'that fails its known answers in %s is refused and not downloaded again (%j)',
    async (precision, change, cause) => {
      const hub = await hubWith(pinTinyModel(change));
      const first = await load(unixcoder.id, { precision });
      const second = await load(unixcoder.id, { precision, cacheDir: first.cacheDir });
      expect([...first.log.warnings, ...second.log.warnings]).toEqual([
        expect.stringMatching(cause),
        expect.stringMatching(cause),
      ]);
      expect(hub.requests).toHaveLength(4);
      expect(filesUnder(first.cacheDir)).toEqual([expect.stringMatching(/^rejected-v1/)]);
    },
  );

  test('that release 0.1.0 marked as rejected in the cache is tried again', async () => {
    await hubWith(tinyFiles());
    const cacheDir = folderWith();
    const folder = modelFolder(unixcoder.id, { cacheDir, encoderPrecision: 'float32' });
    writeFiles(folder, { 'rejected.json': '"it gives other cosines"' });
    await writeInventory(folder, sha256(JSON.stringify(pinnedModels()[0])));
    expect((await load(unixcoder.id, { cacheDir })).log.warnings).toEqual([]);
  });

  test('has its unpinned merges vouched for by the known answers', async () => {
    await hubWith({ ...tinyFiles(), 'merges.txt': '#version: 0.2\nr e\n' });
    expect((await load(unixcoder.id)).log.warnings).toEqual([expect.stringContaining('known-answer check')]);
  });

  test('is recognised by its weights in a folder, and checked there too', async () => {
    const { log } = await load(folderWith(pinTinyModel({ error: 0.1 })));
    expect(log.warnings).toEqual([expect.stringContaining('known-answer check')]);
  });
});

describe('the model cache', () => {
  test.each([
    ['model.onnx_data', (bytes) => bytes.subarray(0, 100)],
    ['model.onnx_data', (bytes) => bytes.fill(7, 5000, 5001)],
    ['inventory.json', () => '{'],
  ])('is rebuilt when %s is damaged (%#)', async (name, damage) => {
    const hub = await hubWith(tinyFiles());
    const { cacheDir, close } = await load('auto');
    await close();
    const path = join(
      cacheDir,
      filesUnder(cacheDir).find((file) => file.endsWith(name)),
    );
    writeFileSync(path, damage(readFileSync(path)));
    const { encoder, log } = await load('auto', { cacheDir });
    expect(log.infos[0]).toMatch(/is damaged/);
    expect(hub.requests).toHaveLength(8);
    expect(cosine((await encoder.embed([query.text]))[0], query.vector)).toBeGreaterThan(0.9999);
  });

  test('can be filled by several runs at once', async () => {
    await hubWith(tinyFiles());
    const cacheDir = folderWith();
    const runs = await Promise.all([1, 2, 3].map(() => load('auto', { cacheDir })));
    expect(runs.map(({ encoder }) => encoder.name)).toEqual(Array(3).fill(unixcoder.id));
    expect(filesUnder(cacheDir)).toHaveLength(5);
  });

  test('names cache-dir when it cannot be written', async () => {
    const cacheDir = join(folderWith({ file: '' }), 'file', 'cache');
    const { log } = await load(folderWith(tinyFiles()), { cacheDir });
    expect(log.warnings).toEqual([expect.stringContaining('Set cache-dir to a writable folder')]);
  });
});

test('none loads nothing and says nothing', async () => {
  const hub = await hubWith(tinyFiles());
  const { encoder, log } = await load('none');
  expect([encoder, log.warnings, hub.requests]).toEqual([undefined, [], []]);
});

test('any hub id is converted from whichever checkpoint it has', async () => {
  await fakeHub({ 'acme/code-model': { files: tinyFiles({ checkpoint: 'legacy.bin' }) } });
  expect((await load('acme/code-model')).encoder.name).toBe('acme/code-model');
});

test('a name that is neither a folder nor a hub id is not sent to the hub', async () => {
  const hub = await fakeHub();
  expect((await load('../no/such/folder')).log.warnings).toEqual([
    expect.stringContaining('neither a folder nor a hub id'),
  ]);
  expect(hub.requests).toEqual([]);
});
