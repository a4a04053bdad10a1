import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { UserError } from '../../system/errors.js';
import { readJson } from '../json-file.js';
import { CARD_FILE, cardSchema, TOKENIZER_FILE, type Card } from '../model/card.js';
import type { Onnx } from '../runtime/native.js';
import { maxOf, meanOf } from '../vector-math.js';
import { createTokenizer } from './tokenizer.js';

const MAX_THREADS = 8;
/** A graph that pools by itself knows best. */
const OUTPUTS = ['sentence_embedding', 'last_hidden_state', 'token_embeddings'];

const POOL: Record<Card['pooling'], (states: Float32Array[]) => Float32Array> = {
  mean: meanOf,
  max: maxOf,
  first: (states) => meanOf(states.slice(0, 1)),
  last: (states) => meanOf(states.slice(-1)),
};

export interface Model {
  card: Card;
  /** Ids without the framing. */
  tokenize(text: string): number[];
  /** One pooled, unnormalised vector for each framed input. */
  run(inputs: readonly (readonly number[])[]): Promise<Float32Array[]>;
  release(): Promise<void>;
}

export async function openModel(folder: string, onnx: Onnx): Promise<Model> {
  const card = readJson(join(folder, CARD_FILE), cardSchema);
  const tokenizer = createTokenizer(JSON.parse(readFileSync(join(folder, TOKENIZER_FILE), 'utf8')) as object);
  const session = await onnx.InferenceSession.create(join(folder, card.graph), {
    intraOpNumThreads: Math.min(availableParallelism(), MAX_THREADS),
    logSeverityLevel: 4, // Failures arrive as exceptions.
  });
  return {
    card,
    tokenize: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
    run: async (inputs) =>
      pool(outputOf(await session.run(feedsFor(inputs, card, session, onnx))), inputs, card),
    release: () => session.release(),
  };
}

function feedsFor(
  inputs: readonly (readonly number[])[],
  card: Card,
  session: InferenceSession,
  onnx: Onnx,
): InferenceSession.FeedsType {
  const width = Math.max(...inputs.map((ids) => ids.length));
  const valueAt: Record<string, (id: number | undefined, position: number) => number> = {
    input_ids: (id) => id ?? card.padId,
    attention_mask: (id) => Number(id !== undefined),
    token_type_ids: () => 0,
    position_ids: (_, position) => position,
  };
  const feeds = session.inputNames.map((name): [string, Tensor] => {
    const value = valueAt[name];
    if (!value) throw new UserError(`its graph asks for the input ${name}. Choose a text encoder.`);
    const values = inputs.flatMap((ids) => Array.from({ length: width }, (_, at) => value(ids[at], at)));
    return [name, new onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [inputs.length, width])];
  });
  return Object.fromEntries(feeds);
}

function outputOf(outputs: InferenceSession.ReturnType): Tensor {
  const output = OUTPUTS.map((name) => outputs[name]).find(Boolean);
  if (output?.type === 'float32') return output;
  throw new UserError(
    `its graph has no float32 output named ${OUTPUTS.join(' or ')}. Export it for feature extraction.`,
  );
}

function pool(output: Tensor, inputs: readonly (readonly number[])[], card: Card): Float32Array[] {
  const data = output.data as Float32Array;
  const [, width = 0] = output.dims;
  const size = output.dims.at(-1) ?? 0;
  const vectorAt = (index: number) => data.subarray(index * size, (index + 1) * size);
  if (output.dims.length === 2) return inputs.map((_, row) => vectorAt(row));
  return inputs.map((ids, row) =>
    POOL[card.pooling](ids.map((_, position) => vectorAt(row * width + position))),
  );
}
