import type { BuildTool } from '../tool.js';
import { gradle } from './gradle.js';
import { maven } from './maven.js';

/** With `rerun: auto`, a test goes to the first tool that selects it. Each name is a choice of the `rerun` option. */
export const buildTools: readonly BuildTool[] = [maven, gradle];
