import { describe, expect, it } from 'vitest';
import { locate } from '../../src/pipeline/locate.js';
import { blaming, inChangedFile, inHunk, unitAt, QUICK, runJob, startProject } from '../action/project.js';
import { aPass } from '../support/diagnoses.js';
import { GITHUB_FAULTS, TOKENS } from '../support/fake-github.js';
import { LLM_FAULTS, startFakeLlm } from '../support/fake-llm.js';
import { events } from '../support/workflow-events.js';
import { FLAG_ALL, startShop, withRecordedReports } from './action/shop.js';

// These run in this process, where waits can be short: the bundle would take its real minute over a rate limit.
const IMPATIENT = { ...QUICK, request: 200, total: 300 };

const first = blaming(inHunk, inChangedFile, unitAt('Cart.size', 50));
const second = blaming(unitAt('Cart.add', 15, { startLine: 15 }), { ...inHunk, confidence: 0.6 });

/** What a reader sees, without the ids and the empty reviews that wrap later comments. */
function visibleOn(github) {
  const comments = github.comments.map(({ path, line, body }) => `${path}:${line}\n${body}`).sort();
  return { reviews: github.reviews.map(({ body }) => body).filter(Boolean), comments };
}

function rewinder(github) {
  const start = structuredClone({ reviews: github.reviews, comments: github.comments });
  return () => Object.assign(github, structuredClone(start), { requests: [], fault: () => undefined });
}

function expectNoHarm({ failure, summary, outputs }, label) {
  expect(failure, label).toBeUndefined();
  expect(outputs.status, label).not.toBe('error');
  expect(summary, label).toMatch(/^### .*tests? (failed|pass)/);
}

describe.each([
  ['a first failure', undefined, first, events.pullRequest],
  ['a different failure', first, second, events.pullRequest],
  ['a green push', first, aPass(), (origin) => (origin.push('feature', {}), events.push(origin, 'feature'))],
])('a fault at each GitHub request of %s', (_, earlier, diagnosis, eventOf) => {
  const once = (fault) => [fault, (number, at) => (number === at ? fault : undefined)];
  const fromThereOn = (fault) => [
    `${fault} from there on`,
    (number, at) => (number >= at ? fault : undefined),
  ];

  it.each([...GITHUB_FAULTS.map(once), ...['500', '403', '429'].map(fromThereOn)])(
    '%s',
    async (_name, faultAt) => {
      const { github, origin, run } = await startProject();
      if (earlier) {
        await run(earlier);
        github.reply(github.comments[1], 'Looking.');
      }
      const job = { event: eventOf(origin) };
      const rewind = rewinder(github);
      rewind();
      await run(diagnosis, job);
      const [expected, routes] = [visibleOn(github), github.requests.map(({ route }) => route)];
      expect(expected.reviews).toHaveLength(1);

      for (const [index, route] of routes.entries()) {
        rewind();
        github.fault = () => faultAt(github.requests.length, index + 1);
        expectNoHarm(await run(diagnosis, { ...job, services: { patience: IMPATIENT } }), route);
        github.fault = () => undefined;
        await run(diagnosis, job);
        expect(visibleOn(github), route).toEqual(expected);
      }
    },
  );
});

describe('a fault at each LLM request', () => {
  const answer = ({ stage }) =>
    stage === 'describe'
      ? { description: 'Shipping is charged for too few kilograms.' }
      : { suspects: [{ id: 2, reason: 'Rounds down.', line: null }], verdict: 'code', verdictReason: null };

  it.each(LLM_FAULTS)('%s', async (fault) => {
    const { github, origin } = await startShop();
    const rewind = rewinder(github);
    const run = async (faultyStage) => {
      const llm = await startFakeLlm({
        answer,
        fault: (_, { stage }) => (stage === faultyStage ? fault : undefined),
      });
      const timeout = faultyStage && fault === 'timeout' ? '1' : '60';
      const inputs = { ...FLAG_ALL, encoder: 'none', 'llm-base-url': llm.url, 'llm-timeout': timeout };
      const outcome = await runJob(github, undefined, {
        ...withRecordedReports(origin),
        inputs,
        services: { locate },
      });
      expect(JSON.stringify(llm.requests)).not.toContain(TOKENS.workflow);
      return outcome;
    };
    expect((await run()).summary).toContain('described and re-ranked');
    const expected = visibleOn(github);

    for (const stage of ['describe', 'rerank']) {
      rewind();
      const outcome = await run(stage);
      expectNoHarm(outcome, stage);
      expect(outcome.log.warnings.join(), stage).toContain('LLM');
      await run();
      expect(visibleOn(github), stage).toEqual(expected);
    }
  });
});
