import type { Frame, ReportedTest, Thrown } from './language.js';

// at loader/module@1.0/com.acme.Cart$Line.total(Cart.java:42)
// Kotlin's method names may hold spaces and brackets, and so may the classes of their lambdas.
const FRAME = /^at (?:[^\s/(]*\/){0,2}([^\s/($]*(?:\$[^.]*)?)\.([^.]+)\(([^():]*)(?::(\d+))?\)/;
const CAUSE = /^(Caused by|Cause \d+): ?/;
const SUPPRESSED = 'Suppressed: ';
/** These only collect others, or interrupt them, so what they suppressed is the failure. */
const COLLECTOR =
  /Multiple ?Failures|MultiCause|SoftAssertion|multiple (failures|exceptions)|timed out after/i;
/** Classes that are made at run time, and have no source. */
const GENERATED = /\$(\$(SpringCGLIB|Enhancer|FastClass)|MockitoMock|HibernateProxy|ByteBuddy|Subclass\d)/;
/** An inlined mock keeps its method's frame, just below one of these. */
const MOCK_ADVICE = /^at \S{0,200}\.(MockMethodAdvice|JvmMockKProxyAdvice|BaseAdvice)\.handle/;

/** Reads a trace as Java and Kotlin print it. */
export function parseJvmTrace(trace: string, defaultExtension: string): Thrown[] {
  const chain = chainOf(trace.split('\n'), defaultExtension, true);
  return chain.some(({ frames }) => frames.length > 0) ? chain : [];
}

function chainOf(lines: readonly string[], defaultExtension: string, isOutermost: boolean): Thrown[] {
  let current: Thrown = { heading: '', frames: [] };
  const chain = [current];
  const collected: string[][] = [];
  let suppressed: { indent: number; lines: string[] } | undefined;
  let previous = '';
  for (const line of lines) {
    const text = line.trim();
    const indent = line.length - line.trimStart().length;
    if (suppressed && (indent > suppressed.indent || (indent === suppressed.indent && CAUSE.test(text)))) {
      suppressed.lines.push(line);
      continue;
    }
    const isSuppressed = text.startsWith(SUPPRESSED) && current.frames.length > 0;
    suppressed = isSuppressed ? { indent, lines: [text.slice(SUPPRESSED.length)] } : undefined;
    // Any other suppressed exception, such as that of a failed close(), did not end the test.
    if (suppressed && isOutermost && COLLECTOR.test(current.heading)) collected.push(suppressed.lines);
    if (suppressed) continue;
    const frame = frameOf(text, defaultExtension);
    if (frame) {
      if (!GENERATED.test(text) && !isMocked(frame, previous, current)) current.frames.push(frame);
    } else if (CAUSE.test(text)) chain.push((current = { heading: text.replace(CAUSE, ''), frames: [] }));
    else if (current.frames.length === 0) current.heading += text && `\n${text}`;
    previous = text;
  }
  // The last of a chain counts as the deepest cause, and of these that is the first.
  const inner = collected.reverse().flatMap((block) => chainOf(block, defaultExtension, false));
  return [...chain.map(({ heading, frames }) => ({ heading: heading.trim(), frames })), ...inner];
}

/** Mockito hides its own frames, which leaves the mock's method on top. Its message quotes the call. */
function isMocked({ name = '' }: Frame, previous: string, { heading }: Thrown): boolean {
  if (MOCK_ADVICE.test(previous)) return true;
  if (previous.startsWith('at ') || !heading.includes('\n-> at ')) return false;
  return heading.split('\n').some((line) => /^(?:\d+\. )?[\w$]+\.([\w$]+)\(/.exec(line)?.[1] === name);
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
    name: sourceName(method, types),
    // An initialiser also runs the lines of the fields.
    isNameSure: !method.startsWith('<'),
    text: printed,
  };
}

/** A lambda's code belongs to the method that holds it, whose name is part of its own or of its class's. */
function sourceName(method: string, types: readonly string[]): string | undefined {
  if (method === '<init>') return types.at(-1);
  if (/^invoke(Suspend)?$/.test(method) && /^\d+$/.test(types.at(-1) ?? '') && types.length > 2)
    return types.find((type) => /^\p{Ll}/u.test(type)) ?? method;
  return (
    /^lambda\$(.+)\$\d+$/.exec(method)?.[1] ?? method.replace(/\$(lambda[$-]\d+|default|suspendImpl).*/, '')
  );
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
