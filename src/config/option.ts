import { z } from 'zod';

/** One setting, as an Action input and as a CLI flag. Its key in the schema is its name in camel case. */
export interface Option<Value = unknown> {
  description: string;
  /** Completes "must be …" in an error message. */
  rule: string;
  /** Stands for the value in `--help`. */
  placeholder: string;
  /** Text to value. */
  parser: z.ZodType<Value>;
  /** As a user would type it. */
  default?: string;
  /** Describes a default that is worked out at run time. */
  defaultText?: string;
  only?: 'cli' | 'action';
  /** Never echoed. */
  secret?: boolean;
}

type Kind<Value> = Pick<Option<Value>, 'rule' | 'placeholder' | 'parser'>;

export function text(placeholder: string): Kind<string> {
  return { rule: 'text', placeholder, parser: z.string() };
}

export function wholeNumber(min: number, max: number, placeholder = 'n'): Kind<number> {
  const parser = z.string().regex(/^\d+$/).transform(Number).pipe(z.number().min(min).max(max));
  return { rule: `a whole number from ${min} to ${max}`, placeholder, parser };
}

export function oneOf<const Choices extends readonly string[]>(...choices: Choices): Kind<Choices[number]> {
  return { rule: `one of ${choices.join(', ')}`, placeholder: choices.join('|'), parser: z.enum(choices) };
}

export const probability: Kind<number> = {
  rule: 'a number from 0 to 1',
  placeholder: 'p',
  parser: z.string().transform(Number).pipe(z.number().min(0).max(1)),
};

export const flag: Kind<boolean> = {
  rule: 'true or false',
  placeholder: 'true|false',
  parser: z.stringbool({ truthy: ['true'], falsy: ['false'] }),
};

export const httpUrl: Kind<string> = {
  rule: 'an http or https URL',
  placeholder: 'url',
  parser: z.url({ protocol: /^https?$/ }),
};

export const globs: Kind<string[]> = {
  rule: 'globs, separated by commas or line breaks',
  placeholder: 'globs',
  parser: z.string().transform(splitGlobs).pipe(z.array(z.string()).min(1)),
};

function splitGlobs(list: string): string[] {
  // A comma inside braces belongs to the glob, and a backslash is a Windows separator.
  return list
    .split(/\n|,(?![^{]*\})/)
    .map((pattern) => pattern.trim().replaceAll('\\', '/'))
    .filter(Boolean);
}
