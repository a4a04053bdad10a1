import { expect, it } from 'vitest';
import { locate } from '../src/library.js';
import { folderWith } from './support/folders.js';
import { sources, testReport, wrongFine } from './support/lending.js';

it('takes typed settings, and tells a log only what it listens for', async () => {
  const warnings = [];
  const folder = folderWith({ ...sources, ...testReport(wrongFine) });
  const settings = { encoder: 'none', top: 2, exclude: ['**/Isbn.java'], description: undefined };
  const result = await locate(folder, settings, { warn: (message) => warnings.push(message) });
  expect(result.suspects).toHaveLength(2);
  expect(warnings).toEqual(result.warnings);
  expect(warnings.join()).toContain('No coverage');
});

it('rejects a setting that does not exist', async () => {
  await expect(locate('.', { tpo: 3 })).rejects.toThrow('tpo is not a setting');
});
