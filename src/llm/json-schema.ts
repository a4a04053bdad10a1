import { z } from 'zod';

/** The part of JSON Schema that strict structured output allows. */
export type JsonSchema = {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  anyOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: false;
} & Partial<Record<(typeof BOUNDS)[number], number>>;

const BOUNDS = ['minimum', 'maximum', 'minItems', 'maxItems', 'minLength', 'maxLength'] as const;

/** Bounds keep a small model from rambling, but some servers refuse them. */
export function strictSchema(schema: z.ZodType, { withBounds }: { withBounds: boolean }): JsonSchema {
  return strict(z.toJSONSchema(schema, { io: 'input' }) as JsonSchema, withBounds);
}

function strict(node: JsonSchema & { oneOf?: JsonSchema[] }, withBounds: boolean): JsonSchema {
  const convert = (child: JsonSchema) => strict(child, withBounds);
  const result: JsonSchema = {
    type: node.type,
    description: node.description,
    enum: node.const === undefined ? node.enum : [node.const],
    anyOf: (node.anyOf ?? node.oneOf)?.map(convert),
    items: node.items && convert(node.items),
  };
  if (node.properties) {
    const properties = Object.entries(node.properties);
    result.properties = Object.fromEntries(properties.map(([name, child]) => [name, convert(child)]));
    result.required = Object.keys(node.properties);
    result.additionalProperties = false;
  }
  for (const bound of withBounds ? BOUNDS : []) {
    // zod bounds every integer by the safe range, which says nothing to a model.
    if (Math.abs(node[bound] ?? Infinity) < Number.MAX_SAFE_INTEGER) result[bound] = node[bound];
  }
  return result;
}
