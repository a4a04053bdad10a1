import { describe, expect, it } from 'vitest';
import { maven } from '../../../src/runners/maven/maven.js';
import { silentLog } from '../../../src/system/log.js';
import { openWorkspace } from '../../../src/system/workspace.js';
import { folderWith } from '../../support/folders.js';

async function commandFor(...filters) {
  const commands = [];
  const shared = folderWith({ 'agent.jar': '', 'cli.jar': '' });
  const context = {
    workspace: openWorkspace(shared),
    files: new Set(['pom.xml', 'app/pom.xml']),
    shared,
    scratch: folderWith(),
    args: [],
    log: silentLog,
    written: () => [],
    env: { JAVA_TOOL_OPTIONS: '-Xmx1g' },
    run: (command) => ({ code: commands.push(command), output: '' }),
  };
  await maven.run([{ project: '.', path: 'app/CartTest.java', report: 'a.xml', filters }], context);
  return commands[0];
}

describe("Maven's command", () => {
  it('names each class once, for old versions of Surefire, and only in the environment', async () => {
    const { args, env } = await commandFor('Cart#a', 'Till#b', 'Cart#c', 'Till');
    expect(env.FARLOC_TESTS).toBe('Cart#a+c,Till');
    expect(args.join(' ')).not.toContain('Cart');
  });

  it("builds only the test's module and what it needs, and keeps the user's JVM options", async () => {
    const { args, env } = await commandFor('Cart#a');
    expect(args.join(' ')).toContain('-pl app -am');
    expect(env.JAVA_TOOL_OPTIONS).toMatch(/^-Xmx1g "-javaagent:/);
  });
});
