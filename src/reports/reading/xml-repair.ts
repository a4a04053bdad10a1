/** Stands for ESC, which XML forbids, so that a colour code can later be removed whole. */
export const ESCAPE_SYMBOL = '\u241b';

/** Longer than any delimiter or entity, so that none is split between two pieces. */
const LOOKAHEAD = 64;
const SECTION_START = /<!\[CDATA\[|<!--|<\?|<(system-out|system-err|properties)(?:\s[^<>]{0,40})?(?<!\/)>/g;
const FORBIDDEN_CHARACTER = /[^\t\n\r -\ufffd]/g;
const NEEDS_ESCAPE = /&#(\d{1,8}|x[\da-fA-F]{1,8});|&(?!(?:amp|lt|gt|quot|apos);)|<(?![A-Za-z_/!])/g;
/** What depends on the next character: `<`, CR, part of an entity, or half a surrogate pair, perhaps as an entity. */
const UNFINISHED =
  /(?:[<\r\ud800-\udbff]|(?:&#(?:55\d{3}|56[0-2]\d\d|563[01]\d|xd[89ab]\w\w);)?(?:&[#\w]{0,10})?)$/i;
const LONE_SURROGATE = /\p{Surrogate}/gu;

interface Section {
  /** Finds the section's end or, in an element, a CDATA section that would hide it. */
  end: RegExp;
  isKept: boolean;
  /** Captured output that was asked for. */
  isOutput?: boolean;
}

/**
 * Turns what tools write into what an XML parser accepts, piece by piece. It escapes stray `&` and `<`, drops
 * forbidden characters, and splits CDATA so that the parser never holds much. Captured output and properties
 * can be huge and can hold secrets, so they end here, unless `wantsOutput` asks for the output that is about to
 * start. Line numbers stay as they were.
 */
export function* repairedXml(chunks: Iterable<string>, wantsOutput = () => false): Generator<string> {
  const open: Section[] = [];
  let rest = '';
  for (const chunk of chunks) {
    const text = rest + chunk.replace(FORBIDDEN_CHARACTER, (c) => (c === '\x1b' ? ESCAPE_SYMBOL : ''));
    rest = text.slice(yield* repairUpTo(safeEnd(text), text, open, wantsOutput));
  }
  yield* repairUpTo(rest.length, rest, open, wantsOutput);
}

function safeEnd(text: string): number {
  const end = Math.max(0, text.length - LOOKAHEAD);
  const tail = text.slice(Math.max(0, end - LOOKAHEAD), end);
  return end - (UNFINISHED.exec(tail)?.[0].length ?? 0);
}

/** Returns how far it read, which is past `end` when a delimiter lies across it. */
function* repairUpTo(
  end: number,
  text: string,
  open: Section[],
  wantsOutput: () => boolean,
): Generator<string, number> {
  let position = 0;
  while (position < end) {
    const section = open.at(-1);
    const pattern = section?.end ?? SECTION_START;
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    const isFound = match !== null && match.index < end;
    yield repaired(text.slice(position, isFound ? match.index : end), section);
    if (!isFound) return end;
    position = match.index + match[0].length;
    if (section === undefined || match[0] === '<![CDATA[') {
      const opened = sectionFrom(match, section, wantsOutput);
      open.push(opened);
      if (opened.isOutput) yield '<system-out>';
    } else if (open.pop()?.isOutput) yield '</system-out>';
  }
  return position;
}

function sectionFrom(
  [start, element]: RegExpExecArray,
  parent: Section | undefined,
  wantsOutput: () => boolean,
): Section {
  if (element !== undefined) {
    const isOutput = element !== 'properties' && wantsOutput();
    return { end: new RegExp(`<!\\[CDATA\\[|</${element}\\s{0,40}>`, 'g'), isKept: isOutput, isOutput };
  }
  if (start === '<![CDATA[') return { end: /\]\]>/g, isKept: parent?.isKept ?? true };
  return { end: start === '<?' ? />/g : /-->/g, isKept: false };
}

function repaired(text: string, section: Section | undefined): string {
  if (section === undefined) return text.replace(NEEDS_ESCAPE, escaped).replace(LONE_SURROGATE, '');
  if (section.isOutput) return `${text.replace(NEEDS_ESCAPE, escaped).replaceAll('<', '&lt;')}<![CDATA[]]>`;
  return section.isKept ? `<![CDATA[${text}]]>` : text.replace(/[^\n]+/g, '');
}

function escaped(match: string, digits: string | undefined): string {
  if (digits === undefined) return match === '&' ? '&amp;' : '&lt;';
  const code = Number(`0${digits}`);
  if (code === 0x1b) return ESCAPE_SYMBOL;
  if (code >= 0xd800 && code <= 0xdfff) return String.fromCharCode(code);
  const isAllowed = code < 0x20 ? [9, 10, 13].includes(code) : code <= 0x10ffff && code >> 1 !== 0x7fff;
  return isAllowed ? match : '';
}
