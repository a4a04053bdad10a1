import { posix } from 'node:path';
import type { Change } from '../../model/change.js';
import type { Diagnosis } from '../../model/diagnosis.js';
import type { TestResults } from '../../model/failure.js';
import { textOrEmpty } from '../../reports/project-files.js';
import { walk } from '../../reports/reading/walk.js';
import { counted, firstFew } from '../../system/text.js';
import type { Workspace } from '../../system/workspace.js';

export type Gap = NonNullable<Diagnosis['gap']>;

/** A build whose reports hold no failure. */
export interface QuietBuild {
  results: TestResults;
  workspace: Workspace;
  files: readonly string[];
  /** It costs requests, so it is asked for only once something is missing. */
  loadChange: () => Promise<Change | undefined>;
}

export function isInWorkflows(command: RegExp, { workspace }: QuietBuild): boolean {
  const workflows = [...walk(workspace.root, '.github/workflows', () => true)];
  return workflows.some((path) => command.test(textOrEmpty(workspace, path)));
}

/** `suspicion` says how the files may have been lost, unless they were as likely left out. */
export function withoutResults(paths: readonly string[], suspicion?: string): Gap {
  const names = firstFew(paths.map((path) => posix.basename(path)));
  const missing = `There are no results for ${counted(paths.length, 'test file')}: ${names}.`;
  return { reason: suspicion ? `${missing} ${suspicion}` : missing, isSuspicious: suspicion !== undefined };
}
