import { readFileSync } from 'node:fs';
import { packageFile } from '../src/system/package-files.js';

/** The licences of the packages whose files are copied into dist/, which ncc therefore never sees. */
export function licencesOf(specifiers: readonly string[]): string {
  const names = specifiers.map((specifier) =>
    specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/'),
  );
  return [...new Set(names)]
    .map(
      (name) => `${name}\n\n${readFileSync(packageFile('node_modules', name, 'LICENSE'), 'utf8').trim()}\n`,
    )
    .join('\n\n');
}
