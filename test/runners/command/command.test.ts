import { describe, expect, it } from 'vitest';
import { commandTool } from '../../../src/runners/command/command.js';

const TESTS = [
  { className: 'Cart', name: 'adds', path: 'cart.rb' },
  { className: 'Cart', name: 'is empty', path: 'cart.rb' },
];

describe('the command template', () => {
  it.each([
    ['{tests}', ['Cart.adds', 'Cart.is empty']],
    ['--only={classes}#{names}', ['--only=Cart#adds', '--only=Cart#is empty']],
    ['--filter={names:|}', ['--filter=adds|is empty']],
    ['{files}', ['cart.rb']],
    ['--xml={output}/junit.xml', ['--xml=/out/junit.xml']],
    ['{other}', ['{other}']],
  ])('expands %s', async (word, args) => {
    const commands = [];
    const job = {
      scratch: '/out',
      args: [],
      hideOldData: () => undefined,
      run: (command) => commands.push(command),
    };
    await commandTool(['runner', word]).run(TESTS, job);
    expect(commands).toEqual([{ program: 'runner', args }]);
  });
});
