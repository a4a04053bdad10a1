import { posix } from 'node:path';
import type { Codebase } from '../code/codebase.js';
import type { Frame, Method, Thrown } from '../code/language.js';
import { languageOf, languages } from '../code/languages/index.js';
import { holdsLine, methodAt } from '../code/methods.js';
import type { SourceFile } from '../code/source-file.js';
import type { TestFailure } from '../reports/evidence.js';
import type { PathResolver } from '../reports/paths.js';

const MAX_FRAMES_PER_EXCEPTION = 80;
const MAX_TEST_FILES = 8;

/** A frame in one of the workspace's own methods. */
export interface OwnFrame {
  method: Method;
  line: number | undefined;
  inTest: boolean;
  text: string;
}

/** A failure tied to the workspace's code. */
export interface TracedFailure extends TestFailure {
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

export async function traceFailure(failure: TestFailure, sources: Sources): Promise<TracedFailure> {
  const classFiles = await findTestFiles(failure, sources);
  const chain: TracedFailure['chain'] = [];
  for (const { heading, frames } of parseTrace(failure.trace)) {
    chain.push({ heading, frames: await ownFrames(frames, failure, classFiles[0], sources) });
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

function parseTrace(trace: string): Thrown[] {
  const frameCount = (chain: Thrown[]) => chain.reduce((count, { frames }) => count + frames.length, 0);
  return languages
    .map((language) => language.parseTrace(trace))
    .reduce((best, chain) => (frameCount(chain) > frameCount(best) ? chain : best), []);
}

async function ownFrames(
  frames: readonly Frame[],
  failure: TestFailure,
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
  return methodAt(named, line) ?? running ?? methodAt(methods, line);
}

async function findTestFiles(failure: TestFailure, { codebase, resolve }: Sources): Promise<SourceFile[]> {
  const firstFound = (paths: readonly string[], near: string) =>
    paths.map((path) => resolve(path, { near })).find((resolved) => resolved.kind === 'found')?.path;
  const spellings = languages.flatMap((language) =>
    language.testFiles(failure).filter((path) => languageOf(path) === language),
  );
  const ownPath = firstFound(spellings, failure.report);
  const files: SourceFile[] = [];
  const paths = new Set(ownPath === undefined ? [] : [ownPath]);
  for (const path of paths) {
    const file = files.length < MAX_TEST_FILES ? await codebase.read(path) : undefined;
    if (!file) continue;
    files.push(file);
    for (const supertype of [...file.supertypes.values()].flat()) {
      const name = `${supertype}${posix.extname(path)}`;
      const parent = firstFound([posix.join(posix.dirname(path), name), name], path);
      if (parent !== undefined && codebase.isTest(parent)) paths.add(parent);
    }
    for (const support of file.language.supportFiles?.(file) ?? []) {
      if (codebase.paths.includes(support)) paths.add(support);
    }
  }
  return files;
}

/** Methods with the test's name; those whose classes the report also names come first. */
function testsNamedBy(failure: TestFailure, files: readonly SourceFile[]): Method[] {
  const reportedNames = new Set(failure.className.split(/[.$ ]/));
  const fit = ({ owners }: Method) =>
    owners.every((owner) => reportedNames.has(owner)) ? owners.length : -1;
  return files
    .flatMap(({ methods, language }) => methods.filter((method) => language.isTest(method, failure)))
    .sort((a, b) => fit(b) - fit(a));
}
