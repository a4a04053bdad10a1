import type { Options } from '../../config/schema.js';
import type { KnownAnswers } from '../hub/manifest.js';
import { chunked } from '../inference/batching.js';
import type { Model } from '../inference/model.js';
import { cosine } from '../vector-math.js';

/** The published cosines are rounded GPU figures. int8 gets under half the gap between UniXcoder's two. */
const TOLERANCE = { float32: 0.002, int8: 0.05 };

/** How the model departs from its publisher's figures, or undefined when it reproduces them. */
export async function departureFrom(
  known: KnownAnswers,
  model: Model,
  precision: Options['encoderPrecision'],
): Promise<string | undefined> {
  const { card } = model;
  if (card.prefix.join() !== known.prefix.join()) {
    return `its inputs start with the ids ${card.prefix.join(' ')}, not ${known.prefix.join(' ')}`;
  }
  const texts = [known.query, ...known.answers.map(({ text }) => text)];
  const [query = new Float32Array(), ...vectors] = await model.run(
    texts.flatMap((text) => chunked(model.tokenize(text), card)),
  );
  const actual = vectors.map((vector) => cosine(query, vector));
  const expected = known.answers.map((answer) => answer.cosine);
  if (expected.every((value, index) => Math.abs(value - (actual[index] ?? NaN)) <= TOLERANCE[precision]))
    return undefined;
  const shown = (values: number[]) => values.map((value) => value.toFixed(4)).join(' and ');
  return `it gives the cosines ${shown(actual)} where ${shown(expected)} are published`;
}
