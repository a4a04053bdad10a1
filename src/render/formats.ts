import type { Diagnosis } from '../model/diagnosis.js';
import { jsonText } from './escape.js';
import type { Telling } from './headline.js';
import { renderMarkdown } from './markdown.js';
import { renderSarif } from './sarif.js';
import { renderTerminal } from './terminal.js';

export interface RenderOptions extends Telling {
  colour: boolean;
}

const renderers = {
  text: (diagnosis, options) => renderTerminal(diagnosis, options, options.colour),
  json: (diagnosis) => jsonText(diagnosis),
  markdown: renderMarkdown,
  sarif: renderSarif,
} satisfies Record<string, (diagnosis: Diagnosis, options: RenderOptions) => string>;

/** The whole result as text that ends with a line break. */
export function render(diagnosis: Diagnosis, format: keyof typeof renderers, options: RenderOptions): string {
  return renderers[format](diagnosis, options);
}
