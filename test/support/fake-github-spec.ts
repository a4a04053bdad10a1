import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';

// The package's index would load every edition, hundreds of megabytes.
const specFile = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
const spec = JSON.parse(readFileSync(specFile, 'utf8'));

const settings = { strict: false, validateFormats: false };
const bodies = new Ajv(settings);
const parameters = new Ajv({ ...settings, coerceTypes: true });
const validators = new Map();

/** Follows references, and forbids the properties that the description does not name. */
function strictly(node) {
  if (Array.isArray(node)) return node.map(strictly);
  if (node === null || typeof node !== 'object') return node;
  if (node.$ref)
    return strictly(
      node.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], spec),
    );
  const copy = Object.fromEntries(Object.entries(node).map(([key, value]) => [key, strictly(value)]));
  return copy.properties ? { additionalProperties: false, ...copy } : copy;
}

function compile(route) {
  const [method, template] = route.split(' ');
  const operation = spec.paths[template][method.toLowerCase()];
  const declared = strictly(operation.parameters ?? []);
  const properties = Object.fromEntries(declared.map(({ name, schema }) => [name, schema]));
  const required = declared.filter((parameter) => parameter.required).map(({ name }) => name);
  const body = strictly(operation.requestBody?.content['application/json'].schema) ?? { type: 'null' };
  return [parameters.compile({ properties, required, additionalProperties: false }), bodies.compile(body)];
}

/** How a request breaks GitHub's OpenAPI description of `route`, such as `GET /user`. Undefined if it does not. */
export function specViolation(route, params, body) {
  if (!validators.has(route)) validators.set(route, compile(route));
  const [checkParameters, checkBody] = validators.get(route);
  if (!checkParameters({ ...params })) return `${route}: ${JSON.stringify(checkParameters.errors)}`;
  if (!checkBody(body ?? null)) return `${route}: ${JSON.stringify(checkBody.errors)}`;
}
