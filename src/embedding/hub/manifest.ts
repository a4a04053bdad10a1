import { z } from 'zod';
import { packageFile } from '../../system/package-files.js';
import { readJson } from '../json-file.js';

const knownAnswersSchema = z.object({
  prefix: z.array(z.number()),
  query: z.string(),
  answers: z.array(z.object({ text: z.string(), cosine: z.number() })).min(1),
});

const pinSchema = z.object({
  id: z.string(),
  revision: z.string(),
  /** Path to SHA-256; null where none is published, and the known answers vouch for the file instead. */
  files: z.record(z.string(), z.string().nullable()),
  maxTokens: z.number().optional(),
  knownAnswers: knownAnswersSchema.optional(),
});

export type Pin = z.infer<typeof pinSchema>;
export type KnownAnswers = z.infer<typeof knownAnswersSchema>;

/** The models that `auto` tries, best first. */
export function pinnedModels(): Pin[] {
  const manifest = z.object({ version: z.literal(1), models: z.array(pinSchema) });
  return readJson(packageFile('models', 'encoders.json'), manifest).models;
}
