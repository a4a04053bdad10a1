import { z } from 'zod';

const size = (max: number) => z.int().min(1).max(max);

/**
 * The part of config.json that shapes the graph. `is_decoder` is ignored: UniXcoder's wrapper sets it, and then
 * undoes it with a mask that lets every token see every other.
 */
export const architectureSchema = z
  .object({
    // BERT differs from RoBERTa only in how positions are counted.
    model_type: z.enum(['roberta', 'bert']).default('roberta'),
    vocab_size: size(1_000_000),
    hidden_size: size(8192),
    intermediate_size: size(32_768),
    num_hidden_layers: size(64),
    num_attention_heads: size(128),
    max_position_embeddings: size(65_536).min(16),
    type_vocab_size: size(1024).default(2),
    layer_norm_eps: z.number().positive().default(1e-12),
    pad_token_id: z.int().min(0).max(7).default(1),
    hidden_act: z.literal('gelu').optional(),
    position_embedding_type: z.literal('absolute').optional(),
  })
  .refine((config) => config.hidden_size % config.num_attention_heads === 0, {
    path: ['num_attention_heads'],
    error: 'it must divide hidden_size',
  });

export type Architecture = z.infer<typeof architectureSchema>;
