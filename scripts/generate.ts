import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { packageFile } from '../src/system/package-files.js';
import { actionManifest } from './action-manifest.js';
import { optionsReference } from './options-reference.js';

const generated = { 'action.yml': actionManifest(), 'docs/options.md': optionsReference() };

for (const [path, text] of Object.entries(generated)) {
  const filepath = packageFile(path);
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}
