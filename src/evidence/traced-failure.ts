import { posix } from 'node:path';
import type { Codebase } from '../code/codebase.js';
import type { Frame, Language, Method } from '../code/language.js';
import { languageOf, languages } from '../code/languages/index.js';
import type { SourceFile } from '../code/source-file.js';
import type { Failure } from '../model/failure.js';
import { holdsLine, unitAt } from '../model/unit.js';
import type { PathResolver } from '../reports/paths.js';

const MAX_FRAMES_PER_EXCEPTION = 80;
const MAX_TEST_FILES = 8;
const MAX_SEARCHED_FILES = 500;
const NAME_SEPARATOR = /[.$/:]/g;

/** A frame in one of the workspace's own methods. */
export interface OwnFrame {
  method: Method;
  line: number | undefined;
  inTest: boolean;
  text: string;
}

/** A failure tied to the workspace's code. */
export interface TracedFailure extends Failure {
  /** The exception that ended the test, then its causes, without the frames of libraries and frameworks. */
  chain: { heading: string; frames: OwnFrame[] }[];
  /** The test's code. For an inherited test, the parent's method; for a failed fixture, the fixture. */
  test: Method | undefined;
  failingLine: number | undefined;
  /** The test's own file, those of the classes it inherits from, and the test files in its trace. */
  testFiles: SourceFile[];
}

export interface Sources {
  codebase: Codebase;
  resolve: PathResolver;
}

export async function traceFailure(failure: Failure, sources: Sources): Promise<TracedFailure> {
  const likely = languagesOfTrace(failure.trace);
  const ownFile = await findOwnFile(failure, likely, sources);
  const classFiles = ownFile ? await withRelatives(ownFile, sources) : [];
  // A message can quote a longer trace from another language, such as a server's.
  const language = ownFile?.language ?? likely[0];
  const chain: TracedFailure['chain'] = [];
  for (const { heading, frames } of language?.parseTrace(failure.trace) ?? []) {
    chain.push({ heading, frames: await ownFrames(frames, failure, ownFile, sources) });
  }
  const testFrames = chain.flatMap(({ frames }) => frames.filter((frame) => frame.inTest).reverse());
  const framePaths = new Set(testFrames.map((frame) => frame.method.path));
  const frameFiles = await Promise.all([...framePaths].map((path) => sources.codebase.read(path)));
  const testFiles = [...new Set([...classFiles, ...frameFiles])].filter((file) => file !== undefined);
  const named = testsNamedBy(failure, testFiles);
  // Frames outrank names: a display name or a parameterised test's name may not be the method's.
  const test =
    testFrames.find((frame) => named.includes(frame.method))?.method ?? named[0] ?? testFrames[0]?.method;
  const failingLine = testFrames.findLast((frame) => frame.method === test)?.line;
  return { ...failure, chain, test, failingLine, testFiles };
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

async function ownFrames(
  frames: readonly Frame[],
  failure: Failure,
  testFile: SourceFile | undefined,
  { codebase, resolve }: Sources,
): Promise<OwnFrame[]> {
  const own = new Map<string, OwnFrame>();
  for (const frame of frames) {
    // Runaway recursion repeats a few frames a thousand times.
    if (own.has(frame.text) || own.size >= MAX_FRAMES_PER_EXCEPTION) continue;
    const resolved = resolve(frame.file, { near: testFile?.path ?? failure.report });
    if (resolved.kind !== 'found') continue;
    const inTest = codebase.isTest(resolved.path) || resolved.path === testFile?.path;
    const file = await (inTest ? codebase.read(resolved.path) : codebase.readProduction(resolved.path));
    const method = file && (methodOfFrame(file, frame) ?? (inTest ? file.topLevel : undefined));
    if (method) own.set(frame.text, { method, line: frame.line, inTest, text: frame.text });
  }
  return [...own.values()];
}

function methodOfFrame({ methods }: SourceFile, { line, name }: Frame): Method | undefined {
  const named = methods.filter((method) => method.name === name);
  if (line === undefined) return named[0];
  // The line that opens a nested method also belongs to the method around it.
  const running = methods.findLast(({ body }) => holdsLine(body, line));
  return unitAt(named, line) ?? running ?? unitAt(methods, line);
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
  const searches = likely.flatMap((language) => {
    const testPaths = codebase.paths.filter((path) => languageOf(path) === language && codebase.isTest(path));
    return found(language.searchFiles?.(failure, testPaths) ?? [], language, failure.report, sources);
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
