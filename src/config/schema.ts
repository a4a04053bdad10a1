import type { Option } from './option.js';
import { encoderOptions } from './options/encoder.js';
import { evidenceOptions } from './options/evidence.js';
import { llmOptions } from './options/llm.js';
import { outputOptions } from './options/output.js';
import { rankingOptions } from './options/ranking.js';
import { rerunOptions } from './options/rerun.js';
import { runOptions } from './options/run.js';

export const optionSections = {
  'Running the tests': runOptions,
  Evidence: evidenceOptions,
  'Re-run': rerunOptions,
  Ranking: rankingOptions,
  Encoder: encoderOptions,
  LLM: llmOptions,
  Output: outputOptions,
};

const schema = {
  ...runOptions,
  ...evidenceOptions,
  ...rerunOptions,
  ...rankingOptions,
  ...encoderOptions,
  ...llmOptions,
  ...outputOptions,
};

type Schema = typeof schema;
type ValueOf<Spec> = Spec extends Option<infer Value> ? Value : never;

/** Validated options. One with no default is undefined until it is given. */
export type Options = {
  [Key in keyof Schema]: Schema[Key] extends { default: string }
    ? ValueOf<Schema[Key]>
    : ValueOf<Schema[Key]> | undefined;
};

export interface NamedOption extends Option {
  key: string;
  /** The Action input, and the CLI flag without its dashes. */
  name: string;
}

export function namedOptions(options: Record<string, Option> = schema): NamedOption[] {
  return Object.entries(options).map(([key, option]) => ({
    ...option,
    key,
    name: key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
  }));
}

export function optionsOf(edge: 'cli' | 'action'): NamedOption[] {
  return namedOptions().filter((option) => (option.only ?? edge) === edge);
}
