import { posix } from 'node:path';

/** A path from a report, free of the spelling of the machine that wrote it. */
export interface ReportedPath {
  segments: string[];
  isAbsolute: boolean;
}

const ROOT = /^(\/|[A-Za-z]:\/)/;

/** Other people's code: package stores, and the standard libraries of Python, Go and the JDK. */
const LIBRARY = new RegExp(
  [
    '(^|/)(node_modules|\\.m2/repository|\\.gradle/caches|pkg/mod|\\.cargo/registry)/',
    '/(lib(64)?/(python|pypy)[\\d.]+t?|Python[\\d.]*(/[\\d.]+/\\w+)?/Lib)/',
    '/(usr/(local|lib)/go[\\d.-]*|(hostedtoolcache(/windows)?|Cellar)/go/[^/]+/[^/]+|sdk/go[\\d.]+|Program Files/Go|lib/go|goroot)/src/',
    '/src/(testing/testing|runtime/(panic|proc|debug/stack)|reflect/value)\\.go$',
    '^(node:|\\$GOROOT/|<)|@v\\d+\\.\\d+\\.\\d+[^/]*/|\\.(jar|zip)!?/|/lib/jvm/',
  ].join('|'),
);

export function parseReportedPath(reported: string): ReportedPath {
  const path = posix.normalize(withoutScheme(reported.trim()).replaceAll('\\', '/').normalize());
  const segments = path.split('/').filter((segment) => !['', '.', '..'].includes(segment));
  return { segments, isAbsolute: ROOT.test(path) };
}

function withoutScheme(reported: string): string {
  const url = /^(file:\/\/|file:(?=\/)|webpack(?:-internal)?:\/\/[^/]*\/)([^?#]*)/.exec(reported)?.[2];
  if (url === undefined) return reported;
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

export function isLibraryPath({ segments, isAbsolute }: ReportedPath): boolean {
  return LIBRARY.test((isAbsolute ? '/' : '') + segments.join('/'));
}

/** The part below site-packages, where tox and `pip install .` also put the project's own code. */
export function installedPythonPath({ segments }: ReportedPath): string[] | undefined {
  const index = segments.findLastIndex((segment) => /^(site|dist)-packages$/.test(segment));
  return index < 0 ? undefined : segments.slice(index + 1).filter((segment) => !segment.endsWith('.egg'));
}
