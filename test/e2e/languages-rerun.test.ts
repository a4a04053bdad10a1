import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, writeFiles } from '../support/folders.js';
import { checkOut, locate, run } from './languages-tools.js';

const namesOf = (list) => list.map(({ name }) => name);

it('re-runs a Jest test that the report names by a template of its own, and leaves that report as it was', () => {
  const root = checkOut('javascript-league', folderWith());
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  manifest.jest.reporters = [
    ['jest-junit', { classNameTemplate: '{classname}', titleTemplate: '{title}', ancestorSeparator: ' › ' }],
  ];
  writeFiles(root, { 'package.json': JSON.stringify(manifest) });
  run(root, 'npm test', 1);
  const report = readFileSync(join(root, 'junit.xml'), 'utf8');
  const result = locate(root, '--rerun', 'jest');
  expect(result).toMatchObject({ warnings: [], stages: { rerun: 'jest' } });
  expect(namesOf(result.suspects)).toContain('compareTeams');
  expect(namesOf(result.suspects)).not.toContain('formatRow');
  expect(readFileSync(join(root, 'junit.xml'), 'utf8')).toBe(report);
});
