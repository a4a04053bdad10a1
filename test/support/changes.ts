import { formatPatch, structuredPatch } from 'diff';
import { changedUnits } from '../../src/changes/changed-units.js';
import { readDiff } from '../../src/changes/diff.js';
import { openCodebase } from '../../src/code/codebase.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from './folders.js';

/** A change to one file, from the lines of its only hunk. */
export function changeOf(path, lines) {
  const hunks = [{ oldStart: lines[0].line, newStart: lines[0].line, lines }];
  return { base: undefined, files: [{ status: 'modified', path, oldPath: path, hunks }] };
}

/** The change from some files to others, both given as paths with their texts. */
export function changeBetween(before, after, context = 3) {
  const diffs = Object.entries(after).map(([path, text]) =>
    formatPatch(structuredPatch(`a/${path}`, `b/${path}`, before[path] ?? '', text, '', '', { context })),
  );
  return { base: undefined, files: diffs.flatMap((diff) => readDiff(diff)) };
}

/** The units that differ between two texts of a file. */
export async function unitsChangedIn(path, before, after, options = {}) {
  const workspace = openWorkspace(folderWith({ [path]: after }));
  const codebase = await openCodebase(workspace, options, silentLog);
  const change = changeBetween({ [path]: before }, { [path]: after });
  return [...(await changedUnits(change, { workspace, codebase })).values()];
}
