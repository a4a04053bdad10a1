import { describe, expect, it } from 'vitest';
import { createPathResolver } from '../../src/reports/paths.js';
import { testTools } from '../../src/runners/index.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from '../support/folders.js';

/** What `rerun: auto` makes of a test. */
async function select(files, className, name, sourcePath) {
  const workspace = openWorkspace(folderWith(files));
  const checkout = {
    workspace,
    files: new Set(await workspace.listFiles()),
    resolve: await createPathResolver(workspace),
  };
  const source = sourcePath && { path: sourcePath, name, owners: [] };
  const test = { className, name, report: 'junit.xml', source };
  const tool = testTools.find((candidate) => candidate.select(test, checkout));
  return tool && { tool: tool.name, ...tool.select(test, checkout) };
}

describe('Jest and Vitest', () => {
  const files = {
    'package.json': '{ "devDependencies": { "jest": "30", "vitest": "4" } }',
    'packages/ui/package.json': '{}',
    'packages/ui/cart.test.ts': '',
  };
  const path = 'packages/ui/cart.test.ts';

  it.each([
    ['Cart pays', 'jest', '.'],
    [path, 'vitest', '.'],
    ['cart.test.ts', 'vitest', 'packages/ui'],
  ])('are told apart by the class name %s in a project with both', async (className, tool, project) => {
    expect(await select(files, className, 'Cart pays', path)).toMatchObject({ tool, project, path });
  });

  it('match the whole title as text, however the report joined the suites', async () => {
    const pattern = new RegExp((await select(files, path, 'Cart > pays $1.50 (a|b)')).filters[0]);
    const names = [
      'Cart pays $1.50 (a|b)',
      'Cart > pays $1.50 (a|b)',
      'Cart pays $1x50 (a|b)',
      'Cart pays $1.50 (a|b) twice',
    ];
    expect(names.map((name) => pattern.test(name))).toEqual([true, true, false, false]);
  });

  it('run the whole of a file that failed to load', async () => {
    expect(await select(files, path, path)).toMatchObject({ isWide: true });
  });

  it("leave another runner's tests alone", async () => {
    const ava = { 'package.json': '{ "devDependencies": { "ava": "6" } }', 'a.test.js': '' };
    expect(await select(ava, 'pays', 'Cart pays', 'a.test.js')).toBeUndefined();
  });
});
