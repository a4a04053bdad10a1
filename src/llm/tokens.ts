// The pieces that byte-pair tokenizers seldom merge across: parts of words, digits, punctuation, indentation.
const PIECE = /[A-Z]?[a-z]{1,8}|[A-Z]{1,3}|\d{1,2}|[!-/:-@[-`{-~]{1,2}|\s{2,16}|[^ ]/g;

/** How many tokens a model is likely to count in `text`, with no tokenizer at hand. */
export function estimateTokens(text: string): number {
  return text.match(PIECE)?.length ?? 0;
}
