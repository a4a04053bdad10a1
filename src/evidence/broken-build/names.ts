export const MAX_LINE_LENGTH = 500;
/** A string that could be a name: it has no spaces. */
export const STRING = /(["'`])([^"'`\s]{3,200})\1/g;

const KEYWORD_DECLARATION =
  /\b(?:class|interface|enum|record|object|def|func|fun|function|const|let|var|val|type|package)\s+(?:\([^()]*\) )?(?:<[^<>]*> )?(?:\w+\.)*([\w$]+)/g;
const TYPED_DECLARATION =
  /(?<![\w$])(?!(?:return|new|await|throw|else|yield|in|assert|case|not|and|or|if|go|defer)\b)[\w$]+[>\]?]* +([\w$]+) ?[(=;]/g;
/** An assignment, a key, an enum's constant, a Go field, or a method of a JavaScript class. */
const LEADING_DECLARATION =
  /^\s*(?:(?:module\.)?exports\.|self\.|this\.)?([\w$]+)(?:\??:| *=(?!=)|[,;]?$| +[\w*[\].]+$|\(.*\{$)/;

/** By the look of one line, since the file may not parse. */
export function namesDeclaredBy(line: string, importsMatter: boolean): string[] {
  const text = line.slice(0, MAX_LINE_LENGTH).trimEnd();
  if (/^\s*(export (type )?[{*]|module\.exports\b(?!\.))/.test(text))
    return [...wordsOf(text.replace(STRING, ''))];
  if (/^\s*(import|from)\b|\brequire\(|^\s*"[\w./-]+"$/.test(text))
    return importsMatter
      ? [...wordsOf(text)].filter((word) => !/^(import|from|as|const|require|static)$/.test(word))
      : [];
  const matches = [
    ...text.matchAll(KEYWORD_DECLARATION),
    ...text.matchAll(TYPED_DECLARATION),
    LEADING_DECLARATION.exec(text),
  ];
  return matches.flatMap((match) => match?.[1] ?? []);
}

export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}
