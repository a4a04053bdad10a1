import { createHash } from 'node:crypto';

/** The hidden first line by which farloc finds its own review and comments again. */
export interface Marker {
  kind: 'review' | 'comment';
  /** Always `key`, the hash of the comment key. No value holds a space. */
  fields: Record<string, string | undefined>;
}

// Anchored to the start of the body, where no quoted text can stand.
const MARKER = /^<!-- farloc:v1 (review|comment)((?: \w+=\S+)+) -->\s*/;

export function marked({ kind, fields }: Marker, body: string): string {
  const pairs = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}=${value}`] : []));
  return `<!-- farloc:v1 ${kind} ${pairs.join(' ')} -->\n\n${body.trim()}`;
}

/** The marker's fields, if the body starts with a marker of this kind and key. */
export function readMarker(
  body: string | null,
  kind: Marker['kind'],
  key: string,
): Marker['fields'] | undefined {
  const [, foundKind, pairs = ''] = MARKER.exec(body ?? '') ?? [];
  const fields = Object.fromEntries(
    [...pairs.matchAll(/(\w+)=(\S+)/g)].map(([, name = '', value]) => [name, value]),
  );
  return foundKind === kind && fields.key === key ? fields : undefined;
}

export function withoutMarker(body: string): string {
  return body.replace(MARKER, '');
}

export function hashOf(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}
