import type { BuildTool } from './tool.js';
import { go } from './go/go.js';
import { gradle } from './gradle/gradle.js';
import { jest } from './jest/jest.js';
import { maven } from './maven/maven.js';
import { pytest } from './python/pytest.js';
import { vitest } from './vitest/vitest.js';

/** With `rerun: auto`, a test goes to the first tool that selects it. Each name is a choice of the `rerun` option. */
export const buildTools: readonly BuildTool[] = [maven, gradle, pytest, vitest, jest, go];
