import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unionOf, type Coverage, type TestCoverage, type TestOutcome } from '../../model/test-run.js';
import type { RunContext, SelectedTest } from '../tool.js';
import { runJdkTool, SHORT_RUN, type Agent } from './agent.js';
import { readSteps, type Case, type Lines } from './steps.js';

/** What the agent recorded in this run, for each test that has an outcome. */
export async function coverageOf(
  outcomes: readonly TestOutcome[],
  tests: readonly SelectedTest[],
  agent: Agent,
  context: RunContext,
): Promise<TestCoverage[]> {
  const { scratch } = context;
  await runJdkTool('java', [SHORT_RUN, '-cp', agent.jar, 'farloc.Report', scratch, agent.classDump], context);
  const recordings = readdirSync(scratch)
    .filter((name) => name.endsWith('.steps.txt'))
    .map((name) => readSteps(readFileSync(join(scratch, name), 'utf8')));
  const cases = recordings.flatMap((recording) => recording.cases);
  const everything = recordings.flatMap(({ parts }) => parts);
  // A JVM with no events is one that some test started.
  const unclaimed = recordings.flatMap((recording) => (recording.cases.length > 0 ? [] : recording.parts));
  const chosen = new Map(tests.map((test) => [test.id, test]));

  const measure = (outcome: TestOutcome): TestCoverage[] => {
    const test = chosen.get(outcome.id);
    const own = casesOf(outcome, test, cases);
    if (own.length === 0 && outcome.result === 'passed') return [];
    const parts = own.length > 0 ? [...own.flatMap((one) => one.parts), ...unclaimed] : everything;
    return [{ tests: [outcome.id], lines: inWorkspace(parts, (test ?? tests[0])?.path, context) }];
  };
  const coverages =
    cases.length > 0
      ? outcomes.flatMap(measure)
      : [{ tests: outcomes.map(({ id }) => id), lines: inWorkspace(everything, tests[0]?.path, context) }];
  return coverages.filter(({ lines }) => lines.size > 0);
}

/** Each producer spells a test in its own way, so each clue narrows the cases only if it fits one. */
export function casesOf(outcome: TestOutcome, test: SelectedTest | undefined, all: readonly Case[]): Case[] {
  const [className = '', ...rest] = outcome.id.split('#');
  const name = test?.name ?? rest.join('#');
  const classNames = [test?.className ?? className, test?.source?.owners.join('$') ?? className];
  const inClass = all.filter((one) => classNames.some((other) => outerOf(one.className) === outerOf(other)));
  const alike = inClass.filter(({ hasFailed }) => hasFailed === (outcome.result === 'failed'));
  const bareName = name.replace(/[([{].*/s, '').trim();
  const byMethod = ({ method }: Case) => method === bareName || method === test?.source?.name;
  const byName = ({ names }: Case) => names.some((other) => name === other || name.startsWith(`${other} `));
  const index = /\[\d+\]/.exec(name)?.[0];
  const clues = [
    (one: Case) => classNames.some((other) => `.${one.className}`.endsWith(`.${other}`)),
    byMethod,
    ({ names }: Case) => names.includes(name),
    ({ names }: Case) => index !== undefined && names.some((other) => other.includes(index)),
  ];
  const named = alike.filter((one) => byMethod(one) || byName(one));
  if (named.length === 0) return outcome.result === 'failed' ? inClass : [];
  return clues.reduce((cases, clue) => (cases.some(clue) ? cases.filter(clue) : cases), named);
}

function outerOf(className: string): string {
  return className.slice(className.lastIndexOf('.') + 1).replace(/\$.*/s, '');
}

function inWorkspace(parts: readonly Lines[], near: string | undefined, { resolve }: RunContext): Coverage {
  const files = [...unionOf(new Set(parts))].flatMap(([file, lines]) => {
    const found = resolve(file, { near });
    return found.kind === 'found' ? new Map([[found.path, lines]]) : [];
  });
  return unionOf(files);
}
