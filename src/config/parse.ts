import { UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';
import { rerunConflicts } from './options/rerun.js';
import { namedOptions, type Options } from './schema.js';

export class OptionsError extends UserError {
  constructor(readonly problems: readonly string[]) {
    super(['Bad options:', ...problems.map((problem) => `  ${problem}`)].join('\n'));
  }
}

/** Validates text values, keyed by kebab-case name. An empty value counts as not given, as in a workflow. */
export function parseOptions(given: Readonly<Record<string, string | undefined>>): Options {
  const problems: string[] = [];
  const values: Record<string, unknown> = {};
  for (const option of namedOptions()) {
    const text = given[option.name]?.trim() || option.default;
    if (text === undefined) continue;
    const parsed = option.parser.safeParse(text);
    const shown = option.secret ? 'a hidden value' : JSON.stringify(truncate(withoutQuery(text), 80));
    if (parsed.success) values[option.key] = parsed.data;
    else problems.push(`${option.name} must be ${option.rule}, but got ${shown}.`);
  }
  const options = values as Options;
  problems.push(...conflictsIn(options), ...rerunConflicts(options));
  if (problems.length > 0) throw new OptionsError(problems);
  return options;
}

function conflictsIn({ diff, base, retrieval, encoder }: Options): string[] {
  const conflicts: string[] = [];
  if (diff !== undefined && base !== undefined) {
    conflicts.push(`diff and base both name the change under test: give "${diff}" or "${base}", not both.`);
  }
  if (retrieval === 'dense' && encoder === 'none') {
    conflicts.push('retrieval "dense" needs an encoder, but encoder is "none".');
  }
  return conflicts;
}

/** A URL's query may hold a key. */
function withoutQuery(text: string): string {
  return text.replace(/\?[\w-]+=.*/s, '?…');
}
