import * as tokenizers from '@huggingface/tokenizers';

export interface Tokenizer {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  tokenize(text: string, options?: { add_special_tokens: boolean }): string[];
  token_to_id(token: string): number | undefined;
}

// The package's declarations import without file endings, which leaves them untyped under Node's resolution.
const library = tokenizers as unknown as { Tokenizer: new (definition: object, config: object) => Tokenizer };

/** `definition` is the content of a tokenizer.json. */
export function createTokenizer(definition: object): Tokenizer {
  return new library.Tokenizer(definition, {});
}
