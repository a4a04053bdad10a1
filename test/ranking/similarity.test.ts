import { describe, expect, it, vi } from 'vitest';
import { shortlist, similarityTo } from '../../src/ranking/similarity.js';
import { everythingRan, locateIn, suspectNamed, testReport, wrongFine } from '../support/lending.js';
import { recordingLog } from '../support/log.js';

const files = { ...testReport(wrongFine), ...everythingRan };

/** Puts the query and the texts that hold `word` together. The real encoder runs in the end-to-end tests. */
function encoderFavouring(word, { embedsAtMost = Infinity } = {}) {
  const vectorOf = (isNear) => Float32Array.of(Number(isNear), Number(!isNear));
  const embed = vi.fn(async (texts) =>
    texts.map((text, at) =>
      at < embedsAtMost ? vectorOf(texts.length === 1 || text.includes(word)) : undefined,
    ),
  );
  return { name: 'toy', countTokens: (text) => text.length, embed, cached: () => undefined, close: vi.fn() };
}

const using = (encoder) => ({ parts: { loadEncoder: async () => encoder } });

describe('the encoder stage', () => {
  it('raises a method that is close to the query, and closes the encoder', async () => {
    const [near, far] = [encoderFavouring('return 50'), encoderFavouring('checkLength')];
    const [withNear, withFar] = [
      await locateIn(files, {}, using(near)),
      await locateIn(files, {}, using(far)),
    ];
    expect(withNear.stages.encoder).toBe('toy');
    expect(suspectNamed(withNear, 'Fines.dailyRate').confidence).toBeGreaterThan(
      suspectNamed(withFar, 'Fines.dailyRate').confidence,
    );
    expect(near.close).toHaveBeenCalledOnce();
  });

  it('searches with the description, or else with the failure', async () => {
    const [described, plain] = [encoderFavouring(''), encoderFavouring('')];
    await locateIn(files, { description: 'Too cheap.' }, using(described));
    await locateIn(files, {}, using(plain));
    expect(described.embed.mock.calls[0][0]).toEqual(['Too cheap.']);
    expect(plain.embed.mock.calls[0][0][0]).toMatch(/350.*fineFor\(7\)/);
  });

  it('decides alone under retrieval "dense"', async () => {
    const result = await locateIn(files, { retrieval: 'dense' }, using(encoderFavouring('int waive')));
    expect(result.suspects[0].name).toBe('Fines.waive');
  });

  it('is not loaded under retrieval "bm25"', async () => {
    const encoder = encoderFavouring('');
    expect((await locateIn(files, { retrieval: 'bm25' }, using(encoder))).stages.encoder).toBeNull();
    expect(encoder.embed).not.toHaveBeenCalled();
  });

  it('still answers when time runs out, having embedded the most promising first', async () => {
    const encoder = encoderFavouring('', { embedsAtMost: 2 });
    const result = await locateIn(files, {}, using(encoder));
    expect(result.suspects).toHaveLength(5);
    expect(result.warnings.join()).toContain('2 of 5 methods');
    expect(encoder.embed.mock.calls[1][0][0]).toContain('int fineFor');
  });

  it('is left out with a warning when it fails', async () => {
    const encoder = { ...encoderFavouring(''), embed: () => Promise.reject(new Error('no memory')) };
    const result = await locateIn(files, {}, using(encoder));
    expect(result).toMatchObject({ status: 'located', stages: { encoder: null } });
    expect(result.warnings.join()).toContain('no memory');
  });
});

it('budgets the shortlist in tokens, passing over a method that is too long', () => {
  const methods = [6000, 6000, 3000].map((length) => ({ code: 'x'.repeat(length) }));
  expect(shortlist(methods, encoderFavouring(''))).toEqual([methods[0], methods[2]]);
});

it("adds a query's nearest neighbours, cached or embedded for another group, from one usearch index", async () => {
  const candidates = Array.from({ length: 100 }, (_, number) => ({ id: `m${number}`, code: `${number}` }));
  const atAngle = (text) => Float32Array.of(Math.cos(text / 50), Math.sin(text / 50));
  const cached = vi.fn((text) => (text < 50 ? atAngle(text) : undefined));
  const encoder = { embed: async (texts) => texts.map(atAngle), cached };
  const embedder = { encoder, timeLeft: Infinity, options: {}, log: recordingLog() };

  const first = await similarityTo('0', [candidates[90]], candidates, embedder);
  expect([...first.keys()]).toEqual(['m90', ...candidates.slice(0, 20).map(({ id }) => id)]);
  const second = await similarityTo('91', [candidates[60]], candidates, embedder);
  expect(second.get('m90')).toBeCloseTo(Math.cos(1 / 50));
  expect(second.has('m91')).toBe(false);
  expect(cached).toHaveBeenCalledTimes(candidates.length);
  expect(embedder.log.infos).toEqual([]);
});
