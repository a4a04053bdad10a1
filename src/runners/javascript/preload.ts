import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hookFile } from '../../system/package-files.js';

export const PRELOAD_NAME = 'farloc-preload.cjs';
/** As in hooks/preload.cjs. */
export const INSIDE_TOOL = 'FARLOC_TEST_TOOL';

/** What the hooks need to run chosen tests. Paths are absolute. */
export interface RerunSettings {
  /** Each test file, with a pattern for the full titles of its chosen tests. */
  files: Record<string, string>;
  names: string[];
  measure: boolean;
  whole: boolean;
  /** The sandbox and the checkout. */
  roots: [string, string];
  cache: string;
}

export interface Preload {
  /** For NODE_OPTIONS. */
  option: string;
  /** The folder that the hooks write to. */
  records: string;
}

/** The settings go into a script and not into a variable, since task runners pass on NODE_OPTIONS but few others. */
export function writePreload(
  scratch: string,
  tools: readonly string[],
  settings: { rerun: RerunSettings } | { shimFolder: string | undefined },
): Preload {
  const [script, records] = [join(scratch, PRELOAD_NAME), join(scratch, 'records')];
  // NODE_OPTIONS takes a backslash in quotes for an escape.
  const option = `--require "${script.replace(/["\\]/g, '\\$&')}"`;
  const hooks = tools.map((tool) => hookFile(tool, `${tool}.cjs`));
  const preload = JSON.stringify(hookFile('javascript', 'preload.cjs'));
  mkdirSync(records, { mode: 0o700 });
  writeFileSync(script, `require(${preload})(${JSON.stringify({ ...settings, hooks, records, option })});\n`);
  return { option, records };
}
