import { expect, it } from 'vitest';
import { redBuild } from '../evidence/recorded.js';
import { terminalIn } from './commands.js';
import { SHORT_RUN } from './rerun-jvm.js';

/** Without the page in which Gradle quotes the compiler. */
const withoutPage = (text, path) => (path.endsWith('.html') ? undefined : text);
/** The recordings hold no classes that a build could use. */
const isReusable = (path) => /\.(class|bin)$|^core\/.*\.lst$/.test(path);

it.each([
  ['maven', 'reactor.later'],
  ['gradle', 'modules.later'],
])('repeats the build with %s for the error of a module that left no classes', (tool, name) => {
  const { root, diff } = redBuild(name, (text, path) =>
    isReusable(path) ? undefined : withoutPage(text, path),
  );
  const result = terminalIn(root, SHORT_RUN).locate('--diff', diff);
  expect(result.log).toContain(`Repeating the build with ${tool}`);
  expect(result).toMatchObject({
    outcome: 'build-failed',
    warnings: [],
    failures: [{ location: { path: 'shop/src/main/java/mill/Till.java', line: 5 } }],
    suspects: [{ name: 'Grain.toll' }],
  });
});
