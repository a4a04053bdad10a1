import type { Options } from '../config/schema.js';
import type { Encoder } from '../embedding/encoder.js';
import { VectorIndex } from '../embedding/nearest.js';
import { cosine } from '../embedding/vector-math.js';
import { statementAt } from '../evidence/statements.js';
import type { Group } from '../evidence/symptoms.js';
import type { Unit, UnitId } from '../model/unit.js';
import { messageOf } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { singleLine } from '../system/text.js';

const MAX_QUERY_LENGTH = 600;
/** About nine seconds of UniXcoder on two cores. */
const SHORTLIST_TOKENS = 10_000;
const MAX_SHORTLIST = 150;
const MIN_METHOD_TOKENS = 50;
const NEIGHBOURS = 20;

export interface Embedder {
  encoder: Encoder;
  /** Milliseconds of the time budget that are left. Every group draws on the same budget. */
  timeLeft: number;
  options: Pick<Options, 'cacheDir' | 'timeBudget'>;
  log: Log;
  /** Every candidate of the run that has a vector. The first search builds it. */
  vectors?: VectorIndex<UnitId>;
}

/** The text that stands for a method, and keys its cached vector. */
export function embeddedText(method: Unit): string {
  return singleLine(method.code);
}

/** With no description, the search starts from the failure itself. */
export function queryFor({ examples: [failure] }: Group): string {
  if (!failure) return '';
  const { name, message, test, failingLine } = failure;
  const statement = test && (failingLine === undefined ? test.code : statementAt(test, failingLine).code);
  const parts = [name, message.slice(0, MAX_QUERY_LENGTH / 3), statement ?? ''];
  return singleLine(parts.join(' ')).slice(0, MAX_QUERY_LENGTH);
}

/** The best methods that fit the token budget. One too long to fit is passed over, and the next are still tried. */
export function shortlist(methods: readonly Unit[], encoder: Encoder): Unit[] {
  let left = SHORTLIST_TOKENS;
  return methods.slice(0, MAX_SHORTLIST).filter((method) => {
    const tokens = left > MIN_METHOD_TOKENS ? encoder.countTokens(embeddedText(method)) : Infinity;
    if (tokens > left) return false;
    left -= tokens;
    return true;
  });
}

/**
 * Stage 2: the cosine between the query and each of `methods`, for as many as time allows, in the order given.
 * The query's nearest neighbours among all `candidates` that have a vector, cached or new, join them.
 */
export async function similarityTo(
  query: string,
  methods: readonly Unit[],
  candidates: readonly Unit[],
  embedder: Embedder,
): Promise<Map<UnitId, number>> {
  const { encoder, options, log } = embedder;
  const started = performance.now();
  try {
    const [queryVector] = await encoder.embed([query]);
    const vectors = await encoder.embed(methods.map(embeddedText), { deadline: started + embedder.timeLeft });
    const embedded = methods.flatMap(({ id }, position) => {
      const vector = vectors[position];
      return vector ? [{ id, vector }] : [];
    });
    if (embedded.length < methods.length) {
      log.warn(
        `The time-budget of ${options.timeBudget} s ran out with ${embedded.length} of ${methods.length} methods embedded. Raise it, or fill the cache ahead with farloc warm.`,
      );
    }
    if (!queryVector) return new Map();
    const index = (embedder.vectors ??= await indexOfCached(candidates, embedder));
    for (const { id, vector } of embedded) index.add(id, vector);
    return new Map([
      ...embedded.map(({ id, vector }) => [id, cosine(queryVector, vector)] as const),
      ...index.nearest(queryVector, NEIGHBOURS),
    ]);
  } catch (error) {
    log.warn(
      `Ranking without the encoder ${encoder.name}, which failed: ${messageOf(error)}. Try an empty cache-dir.`,
    );
    return new Map();
  } finally {
    embedder.timeLeft -= performance.now() - started;
  }
}

async function indexOfCached(
  candidates: readonly Unit[],
  { encoder, options, log }: Embedder,
): Promise<VectorIndex<UnitId>> {
  const index = await VectorIndex.open<UnitId>(options, log);
  for (const candidate of candidates) {
    const vector = encoder.cached(embeddedText(candidate));
    if (vector) index.add(candidate.id, vector);
  }
  return index;
}
