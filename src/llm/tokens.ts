// The pieces that byte-pair tokenizers seldom merge across.
const PIECES = [
  /[A-Z]?[a-z]{1,8}|[A-Z]{1,3}/, // parts of words and identifiers
  /[\u0370-\u1fff]{1,4}/, // Greek, Cyrillic, Arabic and other alphabets
  /\d{1,2}/,
  /[-=*#_]{4,16}|[!-/:-@[-`{-~]{1,2}/, // ruled lines, punctuation
  /\s{2,16}|[^ ]/, // indentation, and all else but a single space
];
const PIECE = new RegExp(PIECES.map((piece) => piece.source).join('|'), 'g');

/** About how many tokens a model counts in `text`, with no tokenizer at hand. */
export function estimateTokens(text: string): number {
  return text.match(PIECE)?.length ?? 0;
}
