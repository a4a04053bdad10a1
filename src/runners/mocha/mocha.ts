import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { nodeTool } from '../javascript/node-tool.js';
import { installedFile } from '../javascript/packages.js';
import { optionsAmong } from '../javascript/scripts.js';

const isCommand = (word: string) => /^(_|ts-)?mocha(\.js)?$/.test(posix.basename(word));

export const mocha = nodeTool({
  name: 'mocha',
  remedy: 'Start the tests with farloc run, or give options such as --require in rerun-args.',
  isCommand,

  argumentsOf([command, ...args], folder) {
    if (command === 'ts-mocha') return [installedFile(command, 'bin/ts-mocha', folder), ...args];
    // The name had no ending before Mocha 9.
    const script = `${installedFile('mocha', 'bin', folder)}/mocha`;
    return [existsSync(script) ? script : `${script}.js`, ...args];
  },

  reproduce: (words, file, pattern) => [
    ...['npx', words.includes('ts-mocha') ? 'ts-mocha' : 'mocha', `./${file}`],
    ...optionsAmong(words.slice(words.findIndex(isCommand)), [
      '--require',
      '-r',
      '--import',
      '--loader',
      '--config',
      '--file',
      '--ui',
      '-u',
      '--timeout',
      '-t',
    ]),
    ...(pattern === undefined ? [] : [`--grep=${pattern}`]),
  ],
});
