import type { Frame, ReportedTest, Thrown } from './language.js';

// at loader/module@1.0/com.acme.Cart$Line.total(Cart.java:42)
// Kotlin's method names may hold spaces and brackets, and so may the classes of their lambdas.
const FRAME = /^at (?:[^\s/(]*\/){0,2}([^\s/($]*(?:\$[^.]*)?)\.([^.]+)\(([^():]*)(?::(\d+))?\)/;
const CAUSE = /^Caused by: ?/;

/** Reads a trace as Java and Kotlin print it. */
export function parseJvmTrace(trace: string, defaultExtension: string): Thrown[] {
  let current: Thrown = { heading: '', frames: [] };
  const chain = [current];
  let suppressedIndent = Infinity;
  for (const line of trace.split('\n')) {
    const text = line.trim();
    const indent = line.length - line.trimStart().length;
    // A suppressed exception, and its own causes, did not end the test.
    if (indent > suppressedIndent || (indent === suppressedIndent && CAUSE.test(text))) continue;
    suppressedIndent = text.startsWith('Suppressed: ') && current.frames.length > 0 ? indent : Infinity;
    if (suppressedIndent !== Infinity) continue;
    const frame = frameOf(text, defaultExtension);
    if (frame) current.frames.push(frame);
    else if (CAUSE.test(text)) chain.push((current = { heading: text.replace(CAUSE, ''), frames: [] }));
    else if (current.frames.length === 0) current.heading += text && `\n${text}`;
  }
  if (chain.every(({ frames }) => frames.length === 0)) return [];
  return chain.map(({ heading, frames }) => ({ heading: heading.trim(), frames }));
}

function frameOf(text: string, defaultExtension: string): Frame | undefined {
  const [printed, className = '', method = '', source = '', line] = FRAME.exec(text) ?? [];
  if (printed === undefined) return undefined;
  const packages = className.split('.');
  const types = (packages.pop() ?? '').split('$');
  // Without debug information the source is "Unknown Source", and the outermost class names the file.
  const fileName = /\S\.\w+$/.test(source) ? source : `${types[0] ?? ''}${defaultExtension}`;
  return {
    file: [...packages, fileName].join('/'),
    line: Number(line) || undefined,
    name: method === '<init>' ? types.at(-1) : (/^lambda\$(.+)\$\d+$/.exec(method)?.[1] ?? method),
    text: printed,
  };
}

/** The test's classes, outermost first, and its package folders. */
export function jvmTestClass({ className, name }: ReportedTest): { folders: string[]; types: string[] } {
  // Some producers append a suffix in brackets, and some give the class only in the name.
  const parts = (className || name).replace(/[([ ].*/s, '').split('.');
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const types = parts.splice(firstType).flatMap((part) => part.split('$'));
  return { folders: parts, types };
}

/** Whether a report's test name, with its parameters, index or class around it, is this method's. */
export function namesJvmTest(methodName: string, { name }: ReportedTest): boolean {
  const bare = name.replace(/[([{].*/s, '').trimEnd();
  return [name, name.replace(/\(\)$/, ''), bare, bare.split('.').at(-1), bare.split(' ')[0]].includes(
    methodName,
  );
}

/** Maven's and Gradle's conventions, then those of older Ant builds. */
export function isJvmTestPath(path: string): boolean {
  if (/(^|\/)src\/(it|test\w*|\w+Test\w*|[\w-]+-tests?|jmh)\//.test(path)) return true;
  if (/(^|\/)src\/(main|java|\w+Main)\//.test(path)) return false;
  return /(^|\/)tests?\//.test(path) || /[a-z\d](Tests?|TestCase|IT)\.\w+$/.test(path);
}
