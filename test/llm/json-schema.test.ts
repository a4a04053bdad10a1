import { expect, it } from 'vitest';
import { z } from 'zod';
import { strictSchema } from '../../src/llm/json-schema.js';

const schema = z.object({
  suspects: z.array(z.object({ id: z.int().min(1).describe('From the list.') })).max(3),
  note: z.string().default(''),
});
const sent = (withBounds) => JSON.parse(JSON.stringify(strictSchema(schema, { withBounds })));

it('requires every field, closes every object and keeps only meaningful bounds', () => {
  const id = { type: 'integer', description: 'From the list.', minimum: 1 };
  const items = { type: 'object', properties: { id }, required: ['id'], additionalProperties: false };
  expect(sent(true)).toEqual({
    type: 'object',
    properties: { suspects: { type: 'array', items, maxItems: 3 }, note: { type: 'string' } },
    required: ['suspects', 'note'],
    additionalProperties: false,
  });
});

it('leaves out the bounds on request', () => {
  expect(JSON.stringify(sent(false))).not.toMatch(/minimum|maxItems/);
});
