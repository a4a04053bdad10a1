import { z } from 'zod';
import { testTools } from '../../runners/index.js';
import { splitWords, templateProblem } from '../command-line.js';
import { flag, oneOf, text, wholeNumber, type Option } from '../option.js';

const words = {
  rule: 'words separated by spaces, with every quote closed',
  parser: z.string().transform(splitWords).pipe(z.array(z.string())),
};

export const rerunOptions = {
  rerun: {
    ...oneOf('off', 'auto', ...testTools.map(({ name }) => name)),
    description: 'Runs the failing tests again under coverage. `auto` finds the build tool of each test.',
    defaultText: '`off`, unless `rerun-command` is given',
  },
  rerunCommand: {
    ...words,
    placeholder: 'template',
    description:
      'For any other tool, a command that runs `{tests}` and writes JUnit XML and a coverage report. It runs without a shell.',
  },
  rerunArgs: {
    ...words,
    placeholder: 'arguments',
    description: 'More arguments for the build tool, such as the profiles that the failed build had.',
  },
  prove: {
    ...flag,
    description:
      'Undoes parts of the change and runs the failing tests, to prove which lines make them fail.',
    defaultText: 'on whenever the re-run is',
  },
  suggestFix: {
    ...flag,
    description:
      'Where no undo proves the cause, has the LLM write a patch and tests it. This runs code that a model wrote.',
    default: 'false',
  },
  python: {
    ...text('path'),
    description: 'The Python that ran the tests, for the re-run.',
    defaultText: 'found from the failures and the project',
  },
  rerunTimeout: {
    ...wholeNumber(1, 21_600, 'seconds'),
    description: 'The time limit of the whole re-run. Then the build and all that it started are ended.',
    default: '300',
  },
} satisfies Record<string, Option>;

interface RerunChoice {
  rerun: string | undefined;
  rerunCommand: string[] | undefined;
}

export function isRerunOn({ rerun, rerunCommand }: RerunChoice): boolean {
  return rerun === undefined ? rerunCommand !== undefined : rerun !== 'off';
}

export function rerunConflicts({ rerun = 'auto', rerunCommand }: RerunChoice): string[] {
  if (rerunCommand === undefined) return [];
  if (rerun !== 'auto' && rerun !== 'off') {
    return [`rerun "${rerun}" and rerun-command both say how to run the tests: give one of them.`];
  }
  const problem = templateProblem(rerunCommand);
  return problem === undefined ? [] : [`rerun-command ${problem}`];
}
