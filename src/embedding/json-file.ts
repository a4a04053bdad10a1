import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { z } from 'zod';
import { messageOf, UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';
import { decodeText } from '../system/text-decoding.js';

export function readJson<Value>(path: string, schema: z.ZodType<Value>): Value {
  const result = schema.safeParse(parse(decodeText(readFileSync(path)), basename(path)));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const where = truncate(issue?.path.join('.') || 'the top level', 80);
  throw new UserError(`${basename(path)} is not as expected at ${where} (${issue?.message ?? 'invalid'})`);
}

function parse(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${name} is not JSON (${truncate(messageOf(error), 120)})`);
  }
}
