import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../../system/errors.js';
import { decodeText } from '../../system/text-decoding.js';
import { createTokenizer } from '../inference/tokenizer.js';
import { readJson } from '../json-file.js';
import type { Card } from './card.js';
import type { FindFile } from './source.js';

const UNIXCODER_MODE = '<encoder-only>';

const definitionSchema = z.looseObject({
  model: z.looseObject({}),
  added_tokens: z.array(z.looseObject({ content: z.string(), special: z.boolean().optional() })).default([]),
});

/** A tokenizer.json in which no text can spell a control token, and the ids that frame an input. */
export async function readTokenizer(
  find: FindFile,
): Promise<{ definition: object } & Pick<Card, 'prefix' | 'suffix'>> {
  const path = await find('tokenizer.json');
  const published = path === undefined ? await robertaDefinition(find) : readJson(path, definitionSchema);
  // Source code may hold a literal <s> or [SEP], which must be tokenised as the text it is.
  const definition = { ...published, added_tokens: published.added_tokens.filter((token) => !token.special) };
  return { definition, ...framingOf(published) };
}

/** Byte-level BPE with no added leading space, as RoBERTa's tokenizer builds it from its two files. */
async function robertaDefinition(find: FindFile): Promise<z.infer<typeof definitionSchema>> {
  const [vocabPath, mergesPath] = [await find('vocab.json'), await find('merges.txt')];
  if (vocabPath === undefined || mergesPath === undefined) {
    throw new UserError(
      'it has neither tokenizer.json nor vocab.json with merges.txt. Add its tokenizer files.',
    );
  }
  const vocab = readJson(vocabPath, z.record(z.string(), z.int()));
  // Only the header is a comment: "# #" is a merge.
  const merges = decodeText(readFileSync(mergesPath))
    .replace(/^#version.*/, '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (merges.length === 0) throw new UserError('its merges.txt is empty. Download that file again.');
  return {
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: { type: 'ByteLevel', add_prefix_space: false, use_regex: true },
    model: { type: 'BPE', vocab, merges, unk_token: '<unk>' },
    post_processor: { type: 'RobertaProcessing', cls: ['<s>', vocab['<s>']], sep: ['</s>', vocab['</s>']] },
    decoder: null,
  };
}

function framingOf(definition: object): Pick<Card, 'prefix' | 'suffix'> {
  const tokenizer = createTokenizer(definition);
  const idOf = (token: string) => {
    const id = tokenizer.token_to_id(token);
    if (id === undefined)
      throw new UserError(`its vocabulary lacks ${token}. Use the tokenizer files published with it.`);
    return id;
  };
  if (tokenizer.token_to_id(UNIXCODER_MODE) !== undefined) {
    return { prefix: ['<s>', UNIXCODER_MODE, '</s>'].map(idOf), suffix: [idOf('</s>')] };
  }
  const bare = tokenizer.tokenize('a');
  const framed = tokenizer.tokenize('a', { add_special_tokens: true });
  const start = framed.indexOf(bare[0] ?? '');
  return { prefix: framed.slice(0, start).map(idOf), suffix: framed.slice(start + bare.length).map(idOf) };
}
