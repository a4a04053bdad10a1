import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readAnswer } from '../../src/llm/answer.js';
import { ANSWER, ranking } from './questions.js';

const JSON_ANSWER = JSON.stringify(ANSWER, null, 2);
const DRAFT = JSON.stringify({ ...ANSWER, verdict: 'environment' });
const read = (text) => readAnswer(text, ranking, (unmasked) => unmasked);

describe('readAnswer', () => {
  it.each([
    ['a fence', `\`\`\`json\n${JSON_ANSWER}\n\`\`\``],
    ['prose with braces', `In f() { the 5" case {"x" fails:\n${JSON_ANSWER}\nSee {"id": 2}.`],
    ['thoughts', `<think>Maybe ${DRAFT}</think>${JSON_ANSWER}`],
    ['a first draft', `${DRAFT} No, rather: ${JSON_ANSWER}`],
  ])('finds the answer among %s', (_, text) => {
    expect(read(text)).toEqual({ answer: ANSWER });
  });

  it.each([`<think>Maybe ${DRAFT}`, `Maybe ${DRAFT}</think>No idea.`])(
    'takes no thought for an answer',
    (text) => {
      expect(read(text)).toEqual({ problem: 'no JSON object in it' });
    },
  );

  it("mends missing nullable fields, an enum's spelling and quoted numbers", () => {
    const suspects = [
      { id: '2', reason: 'a' },
      { id: 3, reason: 'b', line: 'unknown', extra: true },
    ];
    expect(read(JSON.stringify({ suspects, verdict: 'Outdated_Test' })).answer).toEqual({
      suspects: [
        { id: 2, reason: 'a', line: null },
        { id: 3, reason: 'b', line: null },
      ],
      verdict: 'outdated-test',
      verdictReason: null,
    });
  });

  it('trims what exceeds a bound that the server did not enforce', () => {
    const suspects = Array(5).fill({ id: 1, reason: 'x'.repeat(200), line: null });
    const { answer } = read(JSON.stringify({ ...ANSWER, suspects }));
    expect(answer.suspects.map(({ reason }) => reason.length)).toEqual([80, 80, 80]);
  });

  it('invents no required field', () => {
    expect(read(JSON.stringify({ ...ANSWER, suspects: [{ reason: 'a' }] })).problem).toMatch(
      /^suspects\.0\.id: /,
    );
  });

  it('returns any text in an answer unchanged, whatever follows the answer', () => {
    const awkward = fc.string({ unit: fc.constantFrom('{', '}', '"', '\\', '\n', '```', '</think>', 'é') });
    fc.assert(
      fc.property(awkward, fc.string(), (verdictReason, after) => {
        const answer = { ...ANSWER, verdictReason };
        expect(read(JSON.stringify(answer) + after)).toEqual({ answer });
      }),
    );
  });

  it('accepts no answer that was cut short', () => {
    for (let length = 0; length < JSON_ANSWER.length; length++) {
      expect(read(JSON_ANSWER.slice(0, length))).toHaveProperty('problem');
    }
  });

  it('gives a problem for arbitrary JSON in place of the suspects', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (suspects) => {
        expect(read(JSON.stringify({ suspects }))).toHaveProperty('problem');
      }),
    );
  });
});
