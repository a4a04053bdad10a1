import { unitOfDeclaration } from '../changes/source-units.js';
import type { Codebase } from '../code/codebase.js';
import type { Frame, Method } from '../code/language.js';
import { outlineOf } from '../code/outline.js';
import type { SourceFile } from '../code/source-file.js';
import { holdsLine, unitAt, type Unit } from '../model/unit.js';
import type { PathResolver } from '../reports/paths.js';
import { oncePer } from '../system/once.js';

const MAX_FRAMES_PER_EXCEPTION = 80;

/** A frame in the workspace's own code. */
export interface OwnFrame {
  /** A method or, outside any, the field or the top-level statement. */
  method: Unit;
  line: number | undefined;
  inTest: boolean;
  text: string;
}

/** `near` is the test's own file, if it is known, and else its report. */
export async function ownFrames(
  frames: readonly Frame[],
  near: string,
  { codebase, resolve }: { codebase: Codebase; resolve: PathResolver },
): Promise<OwnFrame[]> {
  const own = new Map<string, OwnFrame>();
  for (const frame of frames) {
    // Runaway recursion repeats a few frames a thousand times.
    if (own.has(frame.text) || own.size >= MAX_FRAMES_PER_EXCEPTION) continue;
    const resolved = resolve(frame.file, { near });
    if (resolved.kind !== 'found') continue;
    const inTest = codebase.isTest(resolved.path) || resolved.path === near;
    const file = await (inTest ? codebase.read(resolved.path) : codebase.readProduction(resolved.path));
    if (!file) continue;
    const method =
      methodOfFrame(file, frame) ?? (inTest ? file.topLevel : await declarationAt(file, frame.line));
    const line = method && frame.line !== undefined && holdsLine(method, frame.line) ? frame.line : undefined;
    if (method) own.set(frame.text, { method, line, inTest, text: frame.text });
  }
  return withoutStub([...own.values()]);
}

function methodOfFrame({ methods }: SourceFile, { line, name, isNameSure }: Frame): Method | undefined {
  const named = methods.filter((method) => method.name === name);
  if (line === undefined) return named[0];
  // The line that opens a nested method also belongs to the method around it.
  const running = methods.findLast(({ body }) => holdsLine(body, line));
  // Inlining, and a transpiler without its source map, give a method lines that lie elsewhere or past the file's end.
  const displaced = isNameSure || (!running && named.length === 1) ? named[0] : undefined;
  return unitAt(named, line) ?? displaced ?? running ?? unitAt(methods, line);
}

const declarationsOf = oncePer<SourceFile, Map<number, Unit | undefined>>(() => new Map());

async function declarationAt(file: SourceFile, line: number | undefined): Promise<Unit | undefined> {
  if (line === undefined) return undefined;
  const known = declarationsOf(file);
  if (!known.has(line)) {
    const declaration = (await outlineOf(file, [line])).declarations.get(line);
    // What the compiler adds to a class, such as its default constructor, has the line of the class's heading.
    const unit =
      declaration && declaration.role !== 'type'
        ? unitOfDeclaration(file.path, declaration, file.text.split('\n'))
        : undefined;
    known.set(line, [...known.values()].find((other) => other?.id === unit?.id) ?? unit);
  }
  return known.get(line);
}

/** A mock that was told to throw shows as a frame of the real method, whose body never ran. */
function withoutStub(frames: OwnFrame[]): OwnFrame[] {
  const [top] = frames;
  if (!top || top.inTest) return frames;
  const stubs = frames
    .flatMap(({ method, inTest }) => (inTest ? method.code.split(';') : []))
    .filter((statement) => /\b(then|do|will)Throw\(/.test(statement));
  return stubs.some((statement) => statement.includes(`.${top.method.name}(`)) ? frames.slice(1) : frames;
}
