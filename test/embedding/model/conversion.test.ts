import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cachedParts } from '../../../src/embedding/cache-folder.js';
import { loadOnnxRuntime } from '../../../src/embedding/runtime/native.js';
import { cosine } from '../../../src/embedding/vector-math.js';
import { silentLog } from '../../../src/system/log.js';
import { folderWith, writeFiles } from '../../support/folders.js';
import { compareWith } from '../compare.js';
import { filesUnder, fixture, load, referenceCases, tinyFiles } from '../tiny-model.js';

const cases = referenceCases();
const compare = (files, precision = 'float32') =>
  compareWith(cases, folderWith(files), precision, folderWith());

describe('a converted checkpoint', () => {
  test.each([
    ['zip.bin', 'float32', 0.999999],
    ['legacy.bin', 'float32', 0.999999],
    ['float32.safetensors', 'float32', 0.999999],
    ['float16-views.bin', 'float32', 0.99999],
    ['bfloat16.safetensors', 'float32', 0.999],
    ['zip.bin', 'int8', 0.999],
  ])('from %s in %s agrees with Transformers, alone and padded', async (checkpoint, precision, floor) => {
    const result = await compare(tinyFiles({ checkpoint }), precision);
    expect(result.ids).toEqual(cases.map(({ ids }) => ids));
    expect(result.alone).toBeGreaterThan(floor);
    expect(result.padded).toBeGreaterThan(floor);
    expect(result.paddedToAlone).toBeGreaterThan(0.99999);
  });

  test('attends in both directions even when its config says is_decoder', async () => {
    expect((await compare(tinyFiles({ config: { is_decoder: true } }))).padded).toBeGreaterThan(0.999999);
  });

  test('reads text files saved with a byte order mark and CRLF', async () => {
    const files = tinyFiles();
    for (const name of ['config.json', 'vocab.json', 'merges.txt'])
      files[name] = `\uFEFF${String(files[name]).replaceAll('\n', '\r\n')}`;
    expect((await compare(files)).ids).toEqual(cases.map(({ ids }) => ids));
  });

  test('is converted again when its folder changes, in place of the old one', async () => {
    const folder = folderWith(tinyFiles());
    const first = await load(folder);
    const [before] = await first.encoder.embed(['a']);
    await first.close();
    writeFiles(folder, tinyFiles({ config: { layer_norm_eps: 0.5 } }));
    const { encoder, cacheDir } = await load(folder, first);
    expect(await encoder.embed(['a'])).not.toEqual([before]);
    expect(readdirSync(cachedParts(cacheDir).models)).toHaveLength(1);
  });

  test.each([
    [
      tinyFiles({ config: { hidden_size: 48 } }),
      /word_embeddings.weight is 340 x 24, but config.json implies 340 x 48/,
    ],
    [tinyFiles({ config: { num_hidden_layers: 3 } }), /has no tensor encoder.layer.2/],
    [tinyFiles({ config: { hidden_act: 'relu' } }), /no model.onnx, and the hidden_act in its config.json/],
    [tinyFiles({ config: { model_type: 't5' } }), /the model_type in its config.json.*Export it to ONNX/],
    [{ ...tinyFiles(), 'config.json': '{' }, /config.json is not JSON/],
    [{ ...tinyFiles(), 'pytorch_model.bin': 'version https://git-lfs.github.com/spec/v1' }, /git lfs pull/],
    [{ ...tinyFiles(), 'merges.txt': '' }, /merges.txt is empty/],
    [{ 'config.json': '{}' }, /neither tokenizer.json nor vocab.json/],
    [{}, /no config.json/],
  ])('that cannot be used gets one warning and stays out of the cache (%#)', async (files, cause) => {
    const { encoder, log, cacheDir } = await load(folderWith(files));
    expect(encoder).toBeUndefined();
    expect(log.warnings).toEqual([expect.stringMatching(cause)]);
    expect(filesUnder(cacheDir)).toEqual([]);
  });
});

describe('a ready ONNX model', () => {
  async function readyFolder(extraFiles = {}) {
    const { models } = cachedParts((await load(folderWith(tinyFiles()))).cacheDir);
    const built = join(models, readdirSync(models)[0]);
    const folder = folderWith({ 'config.json': fixture('tiny/config.json'), ...extraFiles });
    for (const name of ['model.onnx', 'model.onnx_data'])
      cpSync(join(built, name), join(folder, 'onnx', name));
    cpSync(join(built, 'tokenizer.json'), join(folder, 'tokenizer.json'));
    return folder;
  }

  async function pooledByHand(folder, pooling) {
    const onnx = await loadOnnxRuntime(undefined, silentLog);
    const session = await onnx.InferenceSession.create(join(folder, 'onnx/model.onnx'));
    const { ids } = cases[0];
    const tensor = (values) => new onnx.Tensor('int64', values, [1, ids.length]);
    const outputs = await session.run({ input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)) });
    const pick = {
      first: (values) => values[0],
      last: (values) => values.at(-1),
      max: (values) => Math.max(...values),
    };
    const channel = (index) => outputs.last_hidden_state.data.filter((_, at) => at % 24 === index);
    return Float32Array.from({ length: 24 }, (_, index) => pick[pooling](channel(index)));
  }

  test('averages its tokens by default, and runs in float32 where it has no int8 file', async () => {
    const { encoder } = await load(await readyFolder(), { precision: 'int8' });
    const [vector] = await encoder.embed([cases[0].text]);
    expect(cosine(vector, cases[0].vector)).toBeGreaterThan(0.999999);
  });

  test.each([
    [{ pooling_mode_cls_token: true, pooling_mode_mean_tokens: false }, 'first'],
    [{ pooling_mode_max_tokens: true }, 'max'],
    [{ pooling_mode: 'lasttoken' }, 'last'],
  ])('pools as %j says', async (settings, pooling) => {
    const folder = await readyFolder({ '1_Pooling/config.json': JSON.stringify(settings) });
    const { encoder } = await load(folder);
    const [vector] = await encoder.embed([cases[0].text]);
    expect(cosine(vector, await pooledByHand(folder, pooling))).toBeGreaterThan(0.999999);
  });

  test('is refused rather than pooled in a way it did not ask for', async () => {
    const folder = await readyFolder({
      '1_Pooling/config.json': '{"pooling_mode_weightedmean_tokens":true}',
    });
    expect((await load(folder)).log.warnings).toEqual([
      expect.stringContaining('it pools by weightedmean_tokens'),
    ]);
  });

  test('is used where the checkpoint beside it cannot be converted', async () => {
    const files = tinyFiles({ config: { model_type: 'bert', position_embedding_type: 'alibi' } });
    const { encoder } = await load(await readyFolder(files));
    expect(cosine((await encoder.embed([cases[0].text]))[0], cases[0].vector)).toBeGreaterThan(0.999999);
  });

  test('is chunked at its published length', async () => {
    const { encoder } = await load(
      await readyFolder({ 'sentence_bert_config.json': '{"max_seq_length":14}' }),
    );
    expect(encoder.countTokens('~'.repeat(30))).toBe(3 * 14);
  });
});
