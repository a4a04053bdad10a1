import { posix } from 'node:path';
import { nodeOptions } from '../javascript/launch.js';
import { nodeTool } from '../javascript/node-tool.js';
import { installedFile } from '../javascript/packages.js';
import { optionsAmong } from '../javascript/scripts.js';

const isCommand = (word: string) => /^jest(\.js)?$/.test(posix.basename(word)) || word === 'react-scripts';

export const jest = nodeTool({
  name: 'jest',
  remedy: 'Start the tests with farloc run, or give options such as --config in rerun-args.',
  isCommand: (word, next) => isCommand(word) && (word !== 'react-scripts' || next === 'test'),

  argumentsOf([command, ...args], folder) {
    if (command !== 'react-scripts') return [installedFile('jest', 'bin/jest.js', folder), ...args];
    return [installedFile(command, 'scripts/test.js', folder), ...args.slice(1)];
  },

  reproduce(words, file, pattern) {
    const start = words.findIndex(isCommand);
    const [before, after] = [nodeOptions(words.slice(0, start)), words.slice(start)];
    const plain = before.length > 0 ? ['node', ...before, after[0] ?? ''] : ['npx', 'jest'];
    return [
      ...(after[0] === 'react-scripts' ? ['npx', 'react-scripts', 'test', '--watchAll=false'] : plain),
      ...optionsAmong(after, ['--config', '-c', '--env', '--rootDir']),
      ...['--runTestsByPath', `./${file}`],
      ...(pattern === undefined ? [] : [`--testNamePattern=${pattern}`]),
    ];
  },
});
