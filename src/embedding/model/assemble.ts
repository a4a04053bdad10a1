import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Options } from '../../config/schema.js';
import { UserError } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { readJson } from '../json-file.js';
import { architectureSchema } from '../onnx/architecture.js';
import { CARD_FILE, TOKENIZER_FILE, type Card } from './card.js';
import { convertCheckpoint } from './converted-graph.js';
import { copyReadyGraph } from './ready-graph.js';
import { publishedMaxTokens, publishedPooling } from './sentence-settings.js';
import type { FindFile } from './source.js';
import { readTokenizer } from './tokenizer-files.js';

/** UniXcoder's default. Attention costs the square of the length, so longer texts go in chunks. */
const MAX_TOKENS = 512;

const configSchema = z.looseObject({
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

type Config = z.infer<typeof configSchema>;

/** Fills the folder with a graph, a tokenizer and a card. Returns the checkpoint, if one was converted. */
export async function assembleModel(assembly: Assembly): Promise<string | undefined> {
  const { find, folder } = assembly;
  const config = await readConfig(find);
  const { definition, ...framing } = await readTokenizer(find);
  const pooling = await publishedPooling(find);
  const trainedLength = assembly.maxTokens ?? (await publishedMaxTokens(find)) ?? Infinity;
  const maxTokens = Math.min(trainedLength, positionsOf(config), MAX_TOKENS);
  const { checkpoint, ...graph } = await writeGraph(config, assembly);

  const card: Card = { ...graph, ...framing, pooling, maxTokens, padId: config.pad_token_id ?? 0 };
  writeFileSync(join(folder, TOKENIZER_FILE), JSON.stringify(definition));
  writeFileSync(join(folder, CARD_FILE), JSON.stringify(card));
  return checkpoint;
}

async function readConfig(find: FindFile): Promise<Config> {
  const path = await find('config.json');
  if (path !== undefined) return readJson(path, configSchema);
  throw new UserError('it has no config.json. Give the folder that save_pretrained wrote.');
}

/** A checkpoint comes first: its converted graph is batchable in int8, and never ends in a task's head. */
async function writeGraph(
  config: Config,
  { find, folder, precision, log }: Assembly,
): Promise<Pick<Card, 'graph' | 'batchable'> & { checkpoint?: string }> {
  const { data: architecture, error } = architectureSchema.safeParse(config);
  const checkpoint = architecture && ((await find('model.safetensors')) ?? (await find('pytorch_model.bin')));
  if (architecture && checkpoint) {
    log.info(`Converting the encoder to ONNX (${precision}). Later runs find it in the cache.`);
    return { ...(await convertCheckpoint(checkpoint, architecture, precision, folder)), checkpoint };
  }
  const ready = await copyReadyGraph(find, precision, folder);
  if (ready) return ready;
  const obstacle = error
    ? `the ${error.issues[0]?.path.join('.') ?? ''} in its config.json is not that of a plain RoBERTa or BERT`
    : 'no model.safetensors or pytorch_model.bin to convert';
  throw new UserError(`it has no model.onnx, and ${obstacle}. Export it to ONNX, or choose another encoder.`);
}

/** RoBERTa and its kin leave the positions up to the padding id unused. */
function positionsOf(config: Config): number {
  const unused = /roberta|mpnet|camembert/.test(config.model_type) ? (config.pad_token_id ?? 1) + 1 : 0;
  return config.max_position_embeddings - unused;
}
