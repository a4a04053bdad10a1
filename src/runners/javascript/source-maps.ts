import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AnyMap, type TraceMap } from '@jridgewell/trace-mapping';

const COMMENT = '//# sourceMappingURL=';

export interface SourceMap {
  map: TraceMap;
  /** Absolute, in the order of the map's `sources`. */
  files: string[];
}

export function textOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

/** The map that a file on disk names in its last line. */
export function mapOfFile(file: string): SourceMap | undefined {
  const lastLine = textOf(file)?.trimEnd().split('\n').at(-1);
  return lastLine?.startsWith(COMMENT) ? readMap(lastLine.slice(COMMENT.length), file) : undefined;
}

/** Undefined for a map that is missing or broken, as Node and the test tools take it too. */
export function readMap(url: string, script: string): SourceMap | undefined {
  try {
    const isInline = url.startsWith('data:');
    const place = isInline ? script : pathOf(decodeURIComponent(url), script);
    const data = url.slice(url.indexOf(',') + 1);
    const inline = () =>
      url.includes(';base64,') ? Buffer.from(data, 'base64').toString() : decodeURIComponent(data);
    const map = new AnyMap(isInline ? inline() : readFileSync(place, 'utf8'));
    const sourceOf = (name: string) =>
      pathOf(/^(file:|\/)/.test(name) ? name : join(map.sourceRoot ?? '', name), place);
    return { map, files: map.sources.map((name) => sourceOf(name ?? '')) };
  } catch {
    return undefined;
  }
}

function pathOf(name: string, from: string): string {
  if (name.startsWith('file:')) return fileURLToPath(name.replace(/^file:\/(?!\/)/, 'file:///'));
  // Webpack names a source from its package's folder, which is mostly the one above its output.
  const [, inPackage] = /^webpack:\/+(?:[^.]*\/)?(\..*)$/.exec(name) ?? [];
  if (inPackage !== undefined) return resolve(dirname(from), '..', inPackage);
  return isAbsolute(name) ? name : resolve(dirname(from), name);
}
