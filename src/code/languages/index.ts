import { extname } from 'node:path';
import type { Language } from '../language.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript } from './javascript.js';
import { kotlin } from './kotlin.js';
import { python } from './python.js';
import { typescript } from './typescript.js';

export const languages: readonly Language[] = [java, kotlin, python, javascript, typescript, go];

export function languageOf(path: string): Language | undefined {
  const extension = extname(path);
  return languages.find((language) => extension in language.grammars);
}

export function runtimeOf(path: string): string | undefined {
  return languageOf(path)?.runtime;
}
