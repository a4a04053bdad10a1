import { Option as Flag, type Command } from 'commander';
import { parseOptions } from '../config/parse.js';
import { namedOptions, optionSections, type NamedOption, type Options } from '../config/schema.js';

/** Adds a flag for each option that the CLI has, or for those in `names`. Values are checked by `readFlags`. */
export function addFlags(command: Command, names?: readonly string[]): Command {
  for (const [section, options] of Object.entries(optionSections)) {
    for (const option of namedOptions(options)) {
      if (option.only === 'action' || names?.includes(option.name) === false) continue;
      command.addOption(flagOf(option).helpGroup(names ? 'Options:' : `${section}:`));
    }
  }
  return command;
}

function flagOf({ name, placeholder, description, default: value, defaultText }: NamedOption): Flag {
  const fallback = value ?? defaultText;
  const help = `${description}${fallback === undefined ? '' : ` Default: ${fallback}.`}`.replaceAll('`', '');
  const flag = new Flag(`--${name} <${placeholder}>`, help);
  // A repeated list flag adds to the list.
  return placeholder === 'globs'
    ? flag.argParser((globs: string, earlier: string | undefined) => [earlier ?? '', globs].join('\n'))
    : flag;
}

/** `defaults` are this command's own, by key. */
export function readFlags(
  command: Command,
  env: NodeJS.ProcessEnv,
  defaults: Record<string, string> = {},
): Options {
  const values = { ...defaults, ...command.opts<Record<string, string | undefined>>() };
  const options = parseOptions(
    Object.fromEntries(namedOptions().map(({ name, key }) => [name, values[key]])),
  );
  const { llmBaseUrl, llmModel, llmDescribeModel, llmRerankModel } = options;
  // A key that happens to be in the environment must not send code anywhere by itself.
  const wantsLlm = [llmBaseUrl, llmModel, llmDescribeModel, llmRerankModel].some(
    (value) => value !== undefined,
  );
  return {
    ...options,
    llmApiKey: options.llmApiKey ?? ((wantsLlm && env.OPENAI_API_KEY?.trim()) || undefined),
  };
}
