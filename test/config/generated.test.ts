import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { generatedFiles } from '../../scripts/generated-files.js';

it('has action.yml and the options page as the schema gives them (else: npm run generate)', async () => {
  const files = await generatedFiles();
  expect(files).toHaveLength(2);
  for (const { path, text } of files) expect(readFileSync(path, 'utf8')).toBe(text);
});
