import { parseArgsStringToArgv } from 'string-argv';

const SHELL = /(?:^|[\\/])(?:(?:ba|da|z|k|a)?sh|fish|cmd|pwsh|powershell)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^(?:-[a-z]*c|-command|\/[ck])$/i;
const SHELL_OPERATOR = /^(?:&&?|\|\|?|;|<|\d?>>?|2>&1)$/;

/** `{tests}`, or `{tests:,}` to join the values with a comma. */
export const TEST_PLACEHOLDER = /\{(tests|names|classes|files)(?::([^{}]+))?\}/;

/** Splits at white space outside quotes; a backslash is an ordinary character. Undefined if a quote is left open. */
export function splitWords(line: string): string[] | undefined {
  // The library closes an open quote silently. Only then does a word added at the end fail to stand alone.
  const words = parseArgsStringToArgv(`${line} .`);
  return words.pop() === '.' ? words : undefined;
}

/** Why these words cannot be `rerun-command`, if they cannot. */
export function templateProblem(words: readonly string[]): string | undefined {
  const operator = words.find((word) => SHELL_OPERATOR.test(word));
  if (operator !== undefined) {
    return `runs without a shell, so "${operator}" has no effect. Put the steps in a script and give it {tests} as arguments.`;
  }
  if (!words.some((word) => TEST_PLACEHOLDER.test(word))) {
    return 'must say where the failing tests go, with {tests}, {names}, {classes} or {files}.';
  }
  if (codeIn(words).some((word) => TEST_PLACEHOLDER.test(word))) {
    return 'would run test names as code. Put the steps in a script and give it {tests} as arguments.';
  }
  return undefined;
}

/** The program, and what a shell would read as its script. */
function codeIn(words: readonly string[]): string[] {
  const shell = words.findIndex((word) => SHELL.test(word));
  const flag = shell < 0 ? -1 : words.findIndex((word, index) => index > shell && SCRIPT_FLAG.test(word));
  // A POSIX shell takes one word as its script, and Windows' shells take all the rest.
  const end = /cmd|pwsh|powershell/i.test(words[shell] ?? '') ? undefined : flag + 2;
  return [...words.slice(0, 1), ...(flag < 0 ? [] : words.slice(flag + 1, end))];
}
