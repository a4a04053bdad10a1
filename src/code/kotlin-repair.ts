/** The grammar loses its way at an annotation on an accessor, and knows no context parameters. */
const PREFIX =
  /(?<![\w"])(@[A-Z]\w*|^context(?=\())(\((?:[^()"\n]|"[^"\n]*"|\((?:[^()"\n]|"[^"\n]*")*\))*\))?(?=\s)/gm;
/** It takes these words for a modifier or an accessor even where they name a variable or a call. */
const MODIFIER_AS_NAME = /(?<![.\w])(open|data|inner|value|actual|expect|operator|external)\b(?! +[a-z@])/g;
const ACCESSOR_AS_NAME =
  /(?<![.\w]|(?:fun|private|protected|internal) )[gs]et\b(?! *(\([\w :?]*\) *[:={]|$))/gm;
/** It wants a semicolon between a member and a closing brace on the same line. */
const CLOSING_BRACE = /(?<=[^\s{;,])(?<!->) \}/g;
const FUNCTION = /^\s*(?:[a-z]+ )*fun /;

/** One construct that the grammar does not know can cost the rest of the file, so the usual ones are masked. */
export function repairKotlin(text: string, parses: (snippet: string) => boolean): string {
  const lines = text
    .replace(PREFIX, blank)
    .replace(MODIFIER_AS_NAME, (word) => word.toUpperCase())
    .replace(ACCESSOR_AS_NAME, (word) => word.toUpperCase())
    .replace(CLOSING_BRACE, ';}')
    .split('\n');
  // A function that still does not parse is emptied: it loses its calls, but it and its neighbours are found.
  for (let start = 0; start < lines.length; start++) {
    const end = FUNCTION.test(lines[start] ?? '') ? closingLine(lines, start) : undefined;
    if (end === undefined) continue;
    const own = lines.slice(start, end + 1);
    if (!parses(`${own.join('\n')}\n`)) {
      const opening = own.findIndex((line) => line.trimEnd().endsWith('{'));
      for (let line = start + Math.max(0, opening) + 1; line < end; line++)
        lines[line] = blank(lines[line] ?? '');
    }
    start = end;
  }
  return lines.join('\n');
}

/** The next line that is indented no deeper, if it closes a block. */
function closingLine(lines: readonly string[], start: number): number | undefined {
  const indent = lines[start]?.search(/\S/) ?? 0;
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const column = line.search(/\S/);
    if (column >= 0 && column <= indent && line[column] !== ')')
      return line[column] === '}' ? index : undefined;
  }
  return undefined;
}

function blank(text: string): string {
  return ' '.repeat(text.length);
}
