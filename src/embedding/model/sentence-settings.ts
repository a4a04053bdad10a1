import { z } from 'zod';
import { UserError } from '../../system/errors.js';
import { readJson } from '../json-file.js';
import type { Card } from './card.js';
import type { FindFile } from './source.js';

const POOLINGS = new Map<string, Card['pooling']>([
  ['mean', 'mean'],
  ['mean_tokens', 'mean'],
  ['mean_sqrt_len_tokens', 'mean'],
  ['cls', 'first'],
  ['cls_token', 'first'],
  ['lasttoken', 'last'],
  ['max', 'max'],
  ['max_tokens', 'max'],
]);

/** The pooling that a Sentence Transformers model states. Others, UniXcoder among them, average their tokens. */
export async function publishedPooling(find: FindFile): Promise<Card['pooling']> {
  const path = await find('1_Pooling/config.json');
  if (path === undefined) return 'mean';
  const settings = readJson(path, z.looseObject({ pooling_mode: z.string().nullish() }));
  const flagged = Object.keys(settings).filter(
    (key) => key.startsWith('pooling_mode_') && settings[key] === true,
  );
  const mode = settings.pooling_mode ?? flagged.map((key) => key.replace('pooling_mode_', '')).join(' and ');
  const pooling = POOLINGS.get(mode || 'mean');
  if (!pooling)
    throw new UserError(`it pools by ${mode}. Choose a model that pools by mean, max, first or last token.`);
  return pooling;
}

export async function publishedMaxTokens(find: FindFile): Promise<number | undefined> {
  const path = await find('sentence_bert_config.json');
  if (path === undefined) return undefined;
  return readJson(path, z.object({ max_seq_length: z.int().min(8).nullish() })).max_seq_length ?? undefined;
}
