import { posix } from 'node:path';
import { nodeTool } from '../javascript/node-tool.js';
import { installedFile } from '../javascript/packages.js';
import { optionsAmong } from '../javascript/scripts.js';

export const vitest = nodeTool({
  name: 'vitest',
  remedy: 'Start the tests with farloc run, or give options such as --config in rerun-args.',
  isCommand: (word, next) => /^vitest(\.mjs)?$/.test(posix.basename(word)) && next !== 'bench',
  argumentsOf: ([, ...args], folder) => [installedFile('vitest', 'vitest.mjs', folder), ...args],

  reproduce: (words, file, pattern) => [
    ...['npx', 'vitest', 'run', `./${file}`],
    ...optionsAmong(words, ['--config', '-c', '--root', '--mode', '--environment']),
    ...(pattern === undefined ? [] : [`--testNamePattern=${pattern}`]),
  ],
});
