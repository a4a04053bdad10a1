import { SaxesParser } from 'saxes';
import { LIMITS, overLimit } from '../limits.js';
import { repairedXml } from './xml-repair.js';

/** A file with more faults than this is noise, and each fault is costly to report. */
const MAX_FAULTS = 10_000;

export type Attributes = Readonly<Partial<Record<string, string>>>;

export interface XmlListener {
  open(name: string, attributes: Attributes): void;
  close(name: string): void;
  text(text: string): void;
  /** Whether the captured output that starts here should be passed on, as a `system-out` element. */
  wantsOutput?(): boolean;
}

class TooBroken extends Error {}

/** Reads as much as it can, and returns what was wrong with the file. No DTD is fetched, no entity expanded. */
export function streamXml(chunks: Iterable<string>, listener: XmlListener): string[] {
  const parser = new SaxesParser();
  const problems = new Set<string>();
  let depth = 0;
  let faults = 0;
  let held = 0;
  let elements = 0;

  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.xmlDepth) throw overLimit(LIMITS.xmlDepth, 'levels of XML');
    held = 0;
    elements++;
    listener.open(withoutPrefix(name), attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    listener.close(withoutPrefix(name));
  });
  parser.on('text', (text) => listener.text(text));
  parser.on('cdata', (text) => {
    held = 0;
    listener.text(text);
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) problems.add('it declares XML entities, which are never expanded');
  });
  parser.on('error', ({ message }) => {
    // Reports joined with `cat` lose nothing.
    if (message.includes('only one root')) return;
    if (faults++ === 0) problems.add(describeFault(message));
    if (faults > MAX_FAULTS) throw new TooBroken();
  });

  try {
    for (const piece of repairedXml(chunks, () => listener.wantsOutput?.() ?? false)) {
      held += piece.length;
      if (held > LIMITS.tokenLength) throw overLimit(LIMITS.tokenLength, 'characters in one tag or text');
      parser.write(piece);
    }
    if (depth > 0 || elements === 0) {
      problems.add(`it is cut off at line ${parser.line}`);
      parser.on('error', () => undefined);
    }
    parser.close();
  } catch (error) {
    if (!(error instanceof TooBroken)) throw error;
    problems.add(`it has too many faults to be read past line ${parser.line}`);
  }
  return [...problems];
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

function describeFault(message: string): string {
  const [, line = '1', fault = message] = /^(\d+):\d+: ([^:.]*)/.exec(message) ?? [];
  return `it is not well-formed XML (line ${line}: ${fault})`;
}
