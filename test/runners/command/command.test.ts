import { describe, expect, it } from 'vitest';
import { commandTool } from '../../../src/runners/command/command.js';
import { silentLog } from '../../../src/system/log.js';
import { openWorkspace } from '../../../src/system/workspace.js';
import { folderWith } from '../../support/folders.js';

const TESTS = [
  { className: 'Cart', name: 'adds', path: 'cart.rb', filters: ['adds'] },
  { className: 'Cart', name: 'is empty', path: 'cart.rb', filters: ['is empty'] },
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
    const context = {
      workspace: openWorkspace(folderWith()),
      scratch: '/out',
      args: [],
      sandbox: { leftOut: [], inward: (text) => text },
      log: silentLog,
      written: () => [],
      run: (command) => ({ code: commands.push(command) }),
    };
    await commandTool(['runner', word]).run(TESTS, context);
    expect(commands).toEqual([{ program: 'runner', args }]);
  });
});
