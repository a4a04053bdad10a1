import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { Options } from '../../config/schema.js';
import { UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { cachedParts } from '../cache-folder.js';
import { ensureBuilt } from '../cache/built-folder.js';
import { sha256 } from '../digest.js';
import { readJson } from '../json-file.js';
import type { Onnx } from '../runtime/native.js';
import { CARD_FILE, TOKENIZER_FILE, type Card } from './card.js';
import { copyReadyGraph } from './ready-graph.js';
import { publishedMaxTokens, publishedPooling } from './sentence-settings.js';
import type { ModelSource } from './source.js';
import { readTokenizer } from './tokenizer-files.js';

/** UniXcoder's default. Attention costs the square of the length, so longer texts go in chunks. */
const MAX_TOKENS = 512;

const configSchema = z.object({
  model_type: z.string().optional(),
  pad_token_id: z.int().min(0).nullish(),
  max_position_embeddings: z.int().min(8).default(MAX_TOKENS),
});

export interface Context extends Pick<Options, 'encoderPrecision' | 'cacheDir'> {
  onnx: Onnx;
  log: Log;
}

export async function prepareModel(
  source: ModelSource,
  options: Context,
): Promise<{ folder: string; fingerprint: string }> {
  const name = [
    basename(source.location),
    options.encoderPrecision,
    sha256(source.location).slice(0, 8),
  ].join('-');
  const path = join(cachedParts(options.cacheDir).models, name);
  const build = async (folder: string, scratch: string) => {
    const find = (file: string) => source.file(file, join(scratch, 'downloads'));
    const configPath = await find('config.json');
    if (configPath === undefined) throw new UserError('it has no config.json.');
    const config = readJson(configPath, configSchema);
    const { definition, ...framing } = await readTokenizer(find);
    const graph = await copyReadyGraph(find, options.encoderPrecision, folder);
    if (!graph) throw new UserError('it has no ONNX file.');
    const maxTokens = Math.min(
      source.pin?.maxTokens ?? (await publishedMaxTokens(find)) ?? MAX_TOKENS,
      MAX_TOKENS,
    );
    const card: Card = {
      ...graph,
      ...framing,
      padId: config.pad_token_id ?? 0,
      maxTokens,
      pooling: await publishedPooling(find),
    };
    writeFileSync(join(folder, TOKENIZER_FILE), JSON.stringify(definition));
    writeFileSync(join(folder, CARD_FILE), JSON.stringify(card));
  };
  const fingerprint = await ensureBuilt(
    { path, origin: sha256(source.version), build },
    options.cacheDir,
    options.log,
  );
  return { folder: path, fingerprint };
}
