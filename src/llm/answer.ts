import type { z } from 'zod';
import { truncate } from '../system/text.js';
import { strictSchema, type JsonSchema } from './json-schema.js';

/** Each opening brace costs one pass over the text. */
const MAX_OBJECTS_TRIED = 50;

export type Reading<Answer> = { answer: Answer } | { problem: string };

/** Finds the answer among a model's thoughts, fences and prose, and validates it. Its strings are masked. */
export function readAnswer<Answer>(
  text: string,
  schema: z.ZodType<Answer>,
  mask: (text: string) => string,
): Reading<Answer> {
  const shape = strictSchema(schema, { withBounds: true });
  // A model that repeats the format, or corrects itself, gives its answer last.
  const results = objectsIn(withoutThoughts(text), mask)
    .reverse()
    .map((value) => schema.safeParse(conform(value, shape)));
  const valid = results.find((result) => result.success);
  if (valid) return { answer: valid.data };
  const issue = results[0]?.error?.issues[0];
  return { problem: issue ? `${issue.path.join('.')}: ${issue.message}` : 'no JSON object in it' };
}

export function withoutThoughts(text: string): string {
  if (/^\s*(?:```\w*\s*)?\{/.test(text)) return text;
  // Some chat templates write the opening tag themselves, so only the closing one arrives.
  const end = /<\/(?:think|thinking|thought)>/.exec(text);
  if (end) return text.slice(end.index + end[0].length);
  return /^\s*<(?:think|thinking|thought)>/.test(text) ? '' : text;
}

function objectsIn(text: string, mask: (text: string) => string): unknown[] {
  const objects: unknown[] = [];
  const opening = /\{\s*"/g;
  for (let tries = 0, match; tries < MAX_OBJECTS_TRIED && (match = opening.exec(text)); tries++) {
    const end = endOfObject(text, match.index);
    const object = parseMasked(text.slice(match.index, end), mask);
    if (object === undefined) continue;
    objects.push(object);
    opening.lastIndex = end;
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let isInString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && character === '{') depth++;
    else if (!isInString && character === '}' && --depth === 0) return index + 1;
  }
  return text.length;
}

function parseMasked(json: string, mask: (text: string) => string): unknown {
  try {
    return JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? mask(value) : value));
  } catch {
    return undefined;
  }
}

/** Mends what a server that enforces no schema lets through, where the meaning is beyond doubt. */
function conform(value: unknown, schema: JsonSchema): unknown {
  const branches = schema.anyOf ?? [schema];
  const types = branches.flatMap((branch) => branch.type ?? []);
  if (value === undefined) return types.includes('null') ? null : undefined;
  const [shape, ...others] = branches.filter((branch) => branch.type !== 'null');
  if (value === null || shape === undefined || others.length > 0) return value;
  if (typeof value === 'string') return conformText(value, shape, types);
  if (Array.isArray(value))
    return value.slice(0, shape.maxItems).map((item) => conform(item, shape.items ?? {}));
  return typeof value === 'object' ? conformFields({ ...value }, shape) : value;
}

function conformFields(fields: Record<string, unknown>, { properties = {} }: JsonSchema): unknown {
  return Object.fromEntries(
    Object.entries(properties).map(([name, property]) => [name, conform(fields[name], property)]),
  );
}

function conformText(text: string, shape: JsonSchema, types: readonly string[]): unknown {
  const letters = (word: unknown) =>
    String(word)
      .toLowerCase()
      .replace(/[\s_-]/g, '');
  if (shape.enum) return shape.enum.find((choice) => letters(choice) === letters(text)) ?? text;
  if (types.includes('string')) return truncate(text, shape.maxLength ?? Infinity);
  if (/^-?\d+(?:\.\d+)?$/.test(text.trim())) return Number(text);
  return types.includes('null') ? null : text;
}
