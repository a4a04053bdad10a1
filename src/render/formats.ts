import type { Diagnosis } from '../model/diagnosis.js';
import { jsonText } from './escape.js';
import { renderMarkdown } from './markdown.js';
import { renderSarif } from './sarif.js';
import { renderTerminal } from './terminal.js';

export interface RenderOptions {
  minConfidence: number;
  colour: boolean;
}

const renderers = {
  text: (diagnosis, { minConfidence, colour }) => renderTerminal(diagnosis, minConfidence, colour),
  json: (diagnosis) => jsonText(diagnosis),
  markdown: (diagnosis, { minConfidence }) => renderMarkdown(diagnosis, { minConfidence }),
  sarif: (diagnosis, { minConfidence }) => renderSarif(diagnosis, minConfidence),
} satisfies Record<string, (diagnosis: Diagnosis, options: RenderOptions) => string>;

/** The whole result as text that ends with a line break. */
export function render(diagnosis: Diagnosis, format: keyof typeof renderers, options: RenderOptions): string {
  return renderers[format](diagnosis, options);
}
