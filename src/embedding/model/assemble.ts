import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Options } from '../../config/schema.js';
import { UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { readJson } from '../json-file.js';
import { CONVERTIBLE_TYPES } from '../onnx/architecture.js';
import { CARD_FILE, TOKENIZER_FILE, type Card } from './card.js';
import { convertCheckpoint } from './converted-graph.js';
import { copyReadyGraph } from './ready-graph.js';
import { publishedMaxTokens, publishedPooling } from './sentence-settings.js';
import type { FindFile } from './source.js';
import { readTokenizer } from './tokenizer-files.js';

/** UniXcoder's default. Attention costs the square of the length, so longer texts go in chunks. */
const MAX_TOKENS = 512;

const configSchema = z.object({
  model_type: z.string().default('roberta'),
  pad_token_id: z.int().min(0).nullish(),
  max_position_embeddings: z.int().min(16).default(Infinity),
});

interface Assembly {
  find: FindFile;
  folder: string;
  precision: Options['encoderPrecision'];
  maxTokens: number | undefined;
  log: Log;
}

/** Fills the folder with a graph, a tokenizer and a card. Returns the checkpoint, if one was converted. */
export async function assembleModel({
  find,
  folder,
  precision,
  maxTokens,
  log,
}: Assembly): Promise<string | undefined> {
  const configPath = await find('config.json');
  if (configPath === undefined)
    throw new UserError('it has no config.json. Give the folder that save_pretrained wrote.');
  const config = readJson(configPath, configSchema);
  const { definition, ...framing } = await readTokenizer(find);
  const pooling = await publishedPooling(find);
  const limits = [maxTokens ?? (await publishedMaxTokens(find)) ?? Infinity, MAX_TOKENS, positionsOf(config)];

  const isConvertible = CONVERTIBLE_TYPES.some((type) => type === config.model_type);
  const checkpoint = isConvertible
    ? ((await find('model.safetensors')) ?? (await find('pytorch_model.bin')))
    : undefined;
  if (checkpoint !== undefined)
    log.info(`Converting the encoder to ONNX (${precision}). Later runs find it in the cache.`);
  const graph =
    checkpoint === undefined
      ? await copyReadyGraph(find, precision, folder)
      : convertCheckpoint({ config: configPath, checkpoint }, precision, folder);
  if (!graph) {
    throw new UserError(
      'it has neither a model.onnx nor a RoBERTa or BERT checkpoint. Export it to ONNX, or choose another encoder.',
    );
  }

  const card: Card = {
    ...graph,
    ...framing,
    pooling,
    padId: config.pad_token_id ?? 0,
    maxTokens: Math.min(...limits),
  };
  writeFileSync(join(folder, TOKENIZER_FILE), JSON.stringify(definition));
  writeFileSync(join(folder, CARD_FILE), JSON.stringify(card));
  return checkpoint;
}

/** RoBERTa and its kin leave the positions up to the padding id unused. */
function positionsOf(config: z.infer<typeof configSchema>): number {
  const unused = /roberta|mpnet|camembert/.test(config.model_type) ? (config.pad_token_id ?? 1) + 1 : 0;
  return config.max_position_embeddings - unused;
}
