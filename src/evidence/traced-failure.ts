import { posix } from 'node:path';
import type { Codebase } from '../code/codebase.js';
import type { Language, Method } from '../code/language.js';
import { languageOf, languages } from '../code/languages/index.js';
import type { SourceFile } from '../code/source-file.js';
import type { Failure } from '../model/failure.js';
import type { Unit } from '../model/unit.js';
import type { PathResolver } from '../reports/paths.js';
import { oncePer } from '../system/once.js';
import type { Workspace } from '../system/workspace.js';
import { ownFrames, type OwnFrame } from './own-frames.js';
import { rootCauseOf, type Cause } from './root-cause.js';
import { doctestOf, scenarioOf } from './written-tests.js';

const MAX_TEST_FILES = 8;
const MAX_SEARCHED_FILES = 500;
const NAME_SEPARATOR = /[.$/:]/g;

export type { OwnFrame };

/** A line of the workspace that a failure points at. */
export interface Place {
  path: string;
  line: number;
}

/** A failure tied to the workspace's code. */
export interface TracedFailure extends Failure {
  /** The exception that ended the test, then its causes, without the frames of libraries and frameworks. */
  chain: { heading: string; frames: OwnFrame[] }[];
  /** Undefined when the failure's own type and message say it all. */
  rootCause: Cause | undefined;
  /** The test's code. For an inherited test, the parent's method; for a failed fixture, the fixture. */
  test: Unit | undefined;
  failingLine: number | undefined;
  /** The test's own file, those of the classes it inherits from, and the test files in its trace. */
  testFiles: SourceFile[];
}

export interface Sources {
  workspace: Workspace;
  codebase: Codebase;
  resolve: PathResolver;
}

export async function traceFailure(failure: Failure, sources: Sources): Promise<TracedFailure> {
  const likely = languagesOfTrace(failure.trace);
  const home = await findOwnFile(failure, likely, sources);
  // A doctest lies in production code, which must stay open to suspicion.
  const doctest = home && !sources.codebase.isTest(home.path) ? doctestOf(failure, home) : undefined;
  const ownFile = doctest ? undefined : home;
  const classFiles = ownFile ? await withRelatives(ownFile, sources) : [];
  // A message can quote a longer trace from another language, such as a server's.
  const language = home?.language ?? likely[0];
  const chain: TracedFailure['chain'] = [];
  for (const { heading, frames } of language?.parseTrace(failure.trace) ?? []) {
    const own = await ownFrames(frames, ownFile?.path ?? failure.report, sources);
    // The doctest's own line is printed as if the function had been running it.
    const ran = own.filter(
      ({ method, line }) => !doctest || method.path !== home?.path || line !== doctest.failingLine,
    );
    chain.push({ heading, frames: ran });
  }
  const traced = { ...failure, chain, rootCause: rootCauseOf(failure, chain) };
  if (doctest) return { ...traced, ...doctest, testFiles: [] };
  const testFrames = chain.flatMap(({ frames }) => frames.filter((frame) => frame.inTest).reverse());
  const framePaths = new Set(testFrames.map((frame) => frame.method.path));
  const frameFiles = await Promise.all([...framePaths].map((path) => sources.codebase.read(path)));
  const testFiles = [...new Set([...classFiles, ...frameFiles])].filter((file) => file !== undefined);
  const named = testsNamedBy(failure, testFiles);
  // Frames outrank names: a display name or a parameterised test's name may not be the method's.
  const test =
    testFrames.find((frame) => named.some((one) => one === frame.method))?.method ??
    named[0] ??
    testFrames[0]?.method;
  const failingLine = testFrames.findLast((frame) => frame.method === test && frame.line)?.line;
  const scenario = test && (await scenarioOf(failure, { test, failingLine, testFiles }, sources));
  return { ...traced, test, failingLine, testFiles, ...scenario };
}

/** The production frames, the root cause's first and innermost first, each method once. */
export function productionFrames({ chain }: TracedFailure): OwnFrame[] {
  const frames = chain.toReversed().flatMap((thrown) => thrown.frames.filter((frame) => !frame.inTest));
  return frames.filter((frame, index) => frames.findIndex(({ method }) => method === frame.method) === index);
}

/** The languages whose format the trace fits best: all of them, if it has no frame. */
function languagesOfTrace(trace: string): Language[] {
  const counts = languages.map(
    (language) => language.parseTrace(trace).flatMap(({ frames }) => frames).length,
  );
  return languages.filter((_, index) => counts[index] === Math.max(...counts));
}

async function findOwnFile(
  failure: Failure,
  likely: readonly Language[],
  sources: Sources,
): Promise<SourceFile | undefined> {
  const { codebase } = sources;
  for (const language of languages) {
    for (const path of found(language.testFiles(failure), language, failure.report, sources)) {
      const file = await codebase.read(path);
      // A dotted class name can spell the path of some other language's module.
      if (file && (codebase.isTest(path) || likely.includes(language))) return file;
    }
  }
  // Only a test can be searched for by its name.
  if (failure.kind === 'build' || failure.kind === 'crash') return undefined;
  // Thousands of failures cannot each go through every test file, and most traces name theirs.
  const { all, byName } = testPathsOf(codebase);
  const named = [...new Set(failure.trace.match(/[^\s\\/:()"']+/g))].flatMap(
    (word) => byName.get(word) ?? [],
  );
  return (
    (named.length > 0 ? await searchAmong(named.sort(), failure, likely, sources) : undefined) ??
    (await searchAmong(all, failure, likely, sources))
  );
}

const testPathsOf = oncePer((codebase: Codebase) => {
  const all = codebase.paths.filter((path) => codebase.isTest(path));
  const byName = new Map<string, string[]>();
  for (const path of all) {
    if (!byName.get(posix.basename(path))?.push(path)) byName.set(posix.basename(path), [path]);
  }
  return { all, byName };
});

async function searchAmong(
  testPaths: readonly string[],
  failure: Failure,
  likely: readonly Language[],
  sources: Sources,
): Promise<SourceFile | undefined> {
  const { codebase } = sources;
  const searches = likely.flatMap((language) => {
    const own = testPaths.filter((path) => languageOf(path) === language);
    return found(language.searchFiles?.(failure, own) ?? [], language, failure.report, sources);
  });
  // A file that the trace names is worth more than any other, whatever its language.
  const inTrace = (path: string) => Number(failure.trace.includes(posix.basename(path)));
  const paths = searches.filter((path) => codebase.isTest(path)).sort((a, b) => inTrace(b) - inTrace(a));
  for (const path of paths.slice(0, MAX_SEARCHED_FILES)) {
    const file = await codebase.read(path);
    if (file && testsNamedBy(failure, [file]).some((test) => ownerFit(test, failure) >= 0)) return file;
  }
  return undefined;
}

function found(
  spellings: readonly string[],
  language: Language,
  near: string,
  { resolve }: Sources,
): string[] {
  const paths = spellings.flatMap((spelling) => {
    const resolved = resolve(spelling, { near });
    return resolved.kind === 'found' && languageOf(resolved.path) === language ? resolved.path : [];
  });
  return [...new Set(paths)];
}

/** The test's file, those of the classes it inherits from, and those that hold its fixtures. */
async function withRelatives(own: SourceFile, sources: Sources): Promise<SourceFile[]> {
  const { codebase } = sources;
  const files: SourceFile[] = [];
  const paths = new Set([own.path]);
  for (const path of paths) {
    const file = files.length < MAX_TEST_FILES ? await codebase.read(path) : undefined;
    if (!file) continue;
    files.push(file);
    for (const supertype of [...file.supertypes.values()].flat()) {
      const name = `${supertype}${posix.extname(path)}`;
      const [parent] = found([posix.join(posix.dirname(path), name), name], file.language, path, sources);
      if (parent !== undefined && codebase.isTest(parent)) paths.add(parent);
    }
    for (const support of file.language.supportFiles?.(path) ?? []) {
      if (codebase.paths.includes(support)) paths.add(support);
    }
  }
  return files;
}

/** Methods with the test's name; those whose classes or suites the report also names come first. */
function testsNamedBy(failure: Failure, files: readonly SourceFile[]): Method[] {
  return files
    .flatMap(({ methods, language }) => methods.filter((method) => language.isTest(method, failure)))
    .sort((a, b) => ownerFit(b, failure) - ownerFit(a, failure) || b.name.length - a.name.length);
}

function ownerFit({ owners }: Method, { className, name }: Failure): number {
  const reported = ` ${className} ${name} `.replace(NAME_SEPARATOR, ' ');
  const isReported = (owner: string) => reported.includes(` ${owner.replace(NAME_SEPARATOR, ' ')} `);
  return owners.every(isReported) ? owners.length : -1;
}
