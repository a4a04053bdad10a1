import { nodeOptions } from '../javascript/launch.js';
import { nodeTool } from '../javascript/node-tool.js';

/** What chooses, reports or measures tests. Node's other options, such as module mocks, bear on how a test runs. */
const OF_THE_RUNNER = /^--(watch|(experimental-)?test(?!-(timeout|force-exit|module-mocks|snapshots)))/;

function forOneFile(words: readonly string[]): string[] {
  const options = nodeOptions(words);
  const isDropped = (index: number) => OF_THE_RUNNER.test(options[index] ?? '');
  return options.filter(
    (word, index) => !isDropped(index) && (word.startsWith('-') || !isDropped(index - 1)),
  );
}

export const nodeTest = nodeTool({
  name: 'node-test',
  remedy: 'Start the tests with farloc run, or give options such as --import in rerun-args.',
  isCommand: (word) => word === '--test',
  argumentsOf: (words) => [...words],
  // A test file runs its own tests, which saves the process of `node --test`.
  processes: (args, files) => files.map((file) => [...forOneFile(['node', ...args]), file]),

  reproduce: (words, file, pattern) => [
    ...['node', ...forOneFile(words), '--test'],
    ...(pattern === undefined ? [] : [`--test-name-pattern=${pattern}`]),
    `./${file}`,
  ],
});
