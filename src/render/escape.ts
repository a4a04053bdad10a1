import { stripVTControlCharacters } from 'node:util';

/** Control characters, the marks that reorder text on screen, and halves of surrogate pairs. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;

/**
 * GitHub turns these into mentions, references, links, emoji or formulas after it has read the Markdown,
 * so a backslash does not stop it. Only a code span does.
 */
const ACTIVE_ON_GITHUB = /[@$]|#\d|GH-\d|:\/\/|www\.|:[\w+-]+:|(?<![a-z\d])[a-f\d]{7,40}(?![a-z\d])/i;

/** Untrusted text as one terminal or runner-log line: no control characters and no workflow command. */
export function terminalText(text: string): string {
  return (
    stripVTControlCharacters(text)
      .replace(/[\t\n\v\f\r\u0085\u2028\u2029]+/g, ' ')
      .replace(UNPRINTABLE, '')
      // After a name, as in `cart::total`, two colons cannot open a command.
      .replace(/(?<![\w>)\]]):(?=:)/g, ': ')
      .replaceAll('##[', '## [')
  );
}

/** JSON that means the same, and is safe to print in a runner's log. */
export function jsonText(value: unknown): string {
  const json = JSON.stringify(value, null, 2).replace(
    /#(?=#\[)|[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${json}\n`;
}

/** Untrusted text as a Markdown code span. */
export function codeSpan(text: string): string {
  const content = inertLine(text).trim() || '?';
  const ticks = backticksAround(content, 1);
  const padding = content.startsWith('`') || content.endsWith('`') ? ' ' : '';
  return `${ticks}${padding}${content}${padding}${ticks}`;
}

/** Untrusted lines as a fenced block that they cannot close. */
export function codeBlock(lines: readonly string[], language: 'text' | 'diff' = 'text'): string {
  const content = lines.map(inertLine).join('\n');
  const fence = backticksAround(content, 3);
  return `${fence}${language}\n${content}\n${fence}`;
}

/** Untrusted text as one line of Markdown prose. Of its own formatting, only `code` is kept. */
export function prose(text: string): string {
  const words = inertLine(text).match(/(?:`[^`]+`|\S)+/g) ?? [];
  return words
    .map(proseWord)
    .join(' ')
    .replace(/^[-+=:]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

function proseWord(word: string): string {
  const [, opening = '', core = word, closing = ''] = /^([("']*)(.+?)([.,;:!?)"']*)$/.exec(word) ?? [];
  const quoted = /^`([^`]+)`(\(?)$/.exec(core);
  if (quoted) return `${opening}${codeSpan(quoted[1] ?? '')}${quoted[2] ?? ''}${closing}`;
  if (ACTIVE_ON_GITHUB.test(word) || word.includes('`')) return `${opening}${codeSpan(core)}${closing}`;
  return word.replace(/[\\*_[\]<>&~|#]/g, '\\$&');
}

// Bots find their own comments by a hidden HTML comment, often with a plain search of the raw text.
function inertLine(text: string): string {
  return terminalText(text).replaceAll('<!--', '<!\u200b--');
}

/** A run of backticks that nothing in `content` can close. */
export function backticksAround(content: string, atLeast: number): string {
  const longestRun = (content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  return '`'.repeat(Math.max(atLeast, longestRun + 1));
}
