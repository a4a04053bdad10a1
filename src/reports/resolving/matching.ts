import type { Layout } from './layout.js';
import { installedPythonPath, isLibraryPath, parseReportedPath, type ReportedPath } from './reported-path.js';
import type { IndexedFile } from './suffix-index.js';

export const JVM_SOURCE = /\.(java|kts?|groovy|scala)$/;
/** With -trimpath, Go's own files lose their root. These are the packages that failing tests pass through. */
const GO_STANDARD_PACKAGE =
  /^(runtime|testing|reflect|sync|net|internal|os|io|fmt|sort|strings|encoding|context|time)\//;
const OUTPUT_COPY =
  /^(.*?)(?<=^|\/)(?:build\/lib[^/]*|target\/(?:test-)?classes|build\/classes\/\w+\/\w+)\/(.+)$/;

interface Match {
  files: readonly IndexedFile[];
  /** How many segments, from the end, the files share with the path. Infinity for a path in this workspace. */
  depth: number;
}

const NO_MATCH: Match = { files: [], depth: 0 };

/** The workspace files that a reported path could mean, all equally well as far as the path goes. */
export function matchingFiles(
  layout: Layout,
  reported: string,
  roots: readonly string[],
): readonly IndexedFile[] {
  const path = parseReportedPath(reported);
  const files =
    (path.isAbsolute ? undefined : underRoots(layout, reported, path, roots)) ?? match(layout, path).files;
  return [...new Set(files.flatMap((file) => originalsOf(layout, file.path) ?? [file]))];
}

function underRoots(
  layout: Layout,
  reported: string,
  path: ReportedPath,
  roots: readonly string[],
): IndexedFile[] | undefined {
  const matches = roots.map((root) => match(layout, parseReportedPath(`${root}/${reported}`)));
  // A root tells something only if the match reaches into it.
  const files = matches.filter(({ depth }) => depth > path.segments.length).flatMap(({ files }) => files);
  return files.length > 0 ? files : undefined;
}

function match(layout: Layout, path: ReportedPath): Match {
  const local = insideWorkspace(layout, path);
  const exact = local ? layout.index.exactly(local) : [];
  const installed = installedPythonPath(path);
  if (installed) return { files: installedFromHere(layout, installed), depth: installed.length };
  if (exact.length > 0) return { files: exact, depth: Infinity };
  if (isLibraryPath(path)) return NO_MATCH;
  // A git-ignored file of this workspace is not some other file of the same name.
  if (local && layout.workspace.realPath(local.join('/')) !== undefined) {
    return { files: originalsOf(layout, local.join('/')) ?? [], depth: Infinity };
  }
  if (path.isAbsolute) return fromAnotherMachine(layout, path.segments);
  return { files: fromSomeFolder(layout, path.segments), depth: path.segments.length };
}

function insideWorkspace(layout: Layout, { segments, isAbsolute }: ReportedPath): string[] | undefined {
  const root = parseReportedPath(layout.workspace.root).segments;
  return isAbsolute && root.every((segment, index) => segments[index] === segment)
    ? segments.slice(root.length)
    : undefined;
}

/** The whole import path must match, from a folder that is not itself inside a package. */
function installedFromHere(layout: Layout, segments: readonly string[]): IndexedFile[] {
  return layout.index.endingWith(segments).filter((file) => {
    const folder = file.segments.slice(0, -segments.length);
    return (
      layout.isSourceRoot(folder) &&
      (folder.length === 0 || layout.index.exactly([...folder, '__init__.py']).length === 0)
    );
  });
}

/** What comes before the shared part is the other machine's checkout; here it must be the root or a module. */
function fromAnotherMachine(layout: Layout, segments: readonly string[]): Match {
  const levels = layout.index.levels(segments);
  for (let depth = levels.length; depth > 0; depth--) {
    const { atRoot, inModule } = layout.anchored(levels[depth - 1] ?? [], depth);
    if (atRoot.length > 0) return { files: atRoot, depth };
    // A container often holds one module in a folder such as /app. Any deeper, a base name is too little.
    if (inModule.length > 0 && (depth > 1 || segments.length <= 4)) return { files: inModule, depth };
  }
  return NO_MATCH;
}

function fromSomeFolder(layout: Layout, segments: readonly string[]): readonly IndexedFile[] {
  const path = segments.join('/');
  if (path.endsWith('.go') && segments.length > 1) {
    const module = layout.goModules.find(({ importPath }) => path.startsWith(`${importPath}/`));
    if (module)
      return layout.index.exactly([...module.folder, ...path.slice(module.importPath.length + 1).split('/')]);
    const isImportPath = segments[0]?.includes('.') && layout.goModules.length > 0;
    if (isImportPath || GO_STANDARD_PACKAGE.test(path)) {
      return layout.index
        .endingWith(segments)
        .filter((file) => layout.isModule(file.segments.slice(0, -segments.length)));
    }
  }
  const bySuffix = layout.index.endingWith(segments);
  if (bySuffix.length > 0) return bySuffix;
  if (JVM_SOURCE.test(path) && !segments.includes('src')) {
    const packagePath = segments.slice(0, -1).join('/');
    return layout.index
      .endingWith(segments.slice(-1))
      .filter((file) => layout.packageOf(file) === packagePath);
  }
  // The path may start above the workspace, but a base name alone proves nothing.
  const { files, depth } = fromAnotherMachine(layout, segments);
  const startsAtCheckout = path.endsWith('.go') && segments[0]?.includes('.');
  return depth > 1 || startsAtCheckout ? files.filter((file) => file.segments.length === depth) : [];
}

/** The sources from which a build copied this file, if it did. */
function originalsOf(layout: Layout, path: string): readonly IndexedFile[] | undefined {
  const [, module = '', copied] = OUTPUT_COPY.exec(path) ?? [];
  if (copied === undefined) return undefined;
  const originals = layout.index
    .endingWith(copied.split('/'))
    .filter((file) => file.path.startsWith(module) && !OUTPUT_COPY.test(file.path));
  return originals.length > 0 ? originals : undefined;
}
