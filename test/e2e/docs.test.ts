import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseOptions } from '../../src/config/parse.js';

const ACTION = 'OWNER/farloc@v0';
const read = (path) => readFileSync(path, 'utf8');
const pages = globSync(['*.md', 'docs/*.md', 'examples/*.md']);

/** A snippet may be a whole workflow, part of a job, a list of steps or farloc's `with` alone. */
function asWorkflow(snippet) {
  if (snippet.jobs) return snippet;
  const job = Array.isArray(snippet)
    ? { steps: snippet }
    : snippet.with
      ? { steps: [{ uses: ACTION, ...snippet }] }
      : snippet;
  return {
    on: 'pull_request',
    jobs: { test: { 'runs-on': 'ubuntu-latest', steps: [{ uses: ACTION }], ...job } },
  };
}

const workflows = [
  ...pages.flatMap((page) =>
    [...read(page).matchAll(/```yaml\n([^]*?)```/g)].map(([, text], at) => [
      `${page}, snippet ${at + 1}`,
      asWorkflow(parse(text)),
    ]),
  ),
  ...globSync('examples/*.yml').map((path) => [path, parse(read(path))]),
];

it.each(workflows)('%s passes actionlint and gives farloc only valid inputs', (_, workflow) => {
  const lint = spawnSync('actionlint', ['-'], { input: stringify(workflow), encoding: 'utf8' });
  expect([lint.error, lint.stdout, lint.status]).toEqual([undefined, '', 0]);
  const steps = Object.values(workflow.jobs).flatMap((job) => job.steps);
  for (const { with: inputs = {} } of steps.filter(({ uses }) => uses === ACTION)) {
    expect(Object.keys(parse(read('action.yml')).inputs)).toEqual(
      expect.arrayContaining(Object.keys(inputs)),
    );
    expect(() =>
      parseOptions(Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, String(value)]))),
    ).not.toThrow();
  }
});

it('links only to files and headings that exist', () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
