import { go } from './go/go.js';
import { gradle } from './gradle/gradle.js';
import { jest } from './jest/jest.js';
import { maven } from './maven/maven.js';
import { mocha } from './mocha/mocha.js';
import { nodeTest } from './node-test/node-test.js';
import { django, pytest } from './python/pytest.js';
import type { TestTool } from './tool.js';
import { vitest } from './vitest/vitest.js';

/** With `rerun: auto`, a test goes to the first tool that selects it. The names are the choices of the `rerun` option. */
export const testTools: readonly TestTool[] = [
  maven,
  gradle,
  django,
  pytest,
  vitest,
  jest,
  mocha,
  nodeTest,
  go,
];
