import { extname } from 'node:path';
import type { Language } from '../language.js';
import { java } from './java.js';
import { python } from './python.js';

export const languages: readonly Language[] = [java, python];

export function languageOf(path: string): Language | undefined {
  const extension = extname(path);
  return languages.find((language) => extension in language.grammars);
}
