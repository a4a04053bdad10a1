import { format, resolveConfig } from 'prettier';
import { packageFile } from '../src/system/package-files.js';
import { actionManifest } from './action-manifest.js';
import { optionsReference } from './options-reference.js';

/** The files that are written from the option schema. */
export function generatedFiles(): Promise<{ path: string; text: string }[]> {
  const files = { 'action.yml': actionManifest(), 'docs/options.md': optionsReference() };
  return Promise.all(
    Object.entries(files).map(async ([name, text]) => {
      const path = packageFile(name);
      return { path, text: await format(text, { ...(await resolveConfig(path)), filepath: path }) };
    }),
  );
}
