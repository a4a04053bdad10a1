import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseOptions } from '../../src/config/parse.js';
import { locate } from '../../src/pipeline/locate.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { recordingLog } from '../support/log.js';

/**
 * fixtures/PROJECT.txt holds a small project, and fixtures/PROJECT.CASE.txt a change to it with all that the real
 * tool then printed and wrote. Each file in them starts at a line `-- PATH --`. A path that ends in a slash
 * is an empty folder. Of a binary file there is only the readable start, or nothing.
 */
export function recording(name) {
  const [, ...parts] = readFileSync(join(import.meta.dirname, 'fixtures', `${name}.txt`), 'utf8').split(
    /^-- (\S.*) --\n/m,
  );
  return Object.fromEntries(
    parts.flatMap((path, index) => (index % 2 === 0 ? [[path, parts[index + 1]]] : [])),
  );
}

/** The changed project, with what its build left. `edit` alters or, by giving undefined, removes a recorded file. */
export function redBuild(name, edit = undefined) {
  const edited = Object.entries(recording(name)).map(([path, text]) => [
    path,
    edit ? edit(text, path) : text,
  ]);
  const {
    'change.diff': diff,
    'build.log': log,
    ...left
  } = Object.fromEntries(edited.filter(([, text]) => text !== undefined));
  const root = folderWith(recording(name.split('.')[0]));
  execFileSync('git', ['apply', '-'], { cwd: root, input: diff });
  const isFolder = (path) => path.endsWith('/');
  for (const path of Object.keys(left).filter(isFolder)) mkdirSync(join(root, path), { recursive: true });
  writeFiles(root, Object.fromEntries(Object.entries(left).filter(([path]) => !isFolder(path))));
  const outside = folderWith({ diff, ...(log !== undefined && { log }) });
  return { root, diff: join(outside, 'diff'), log: join(outside, 'log') };
}

export const diagnose = (root, inputs = {}, host = {}) =>
  locate(root, parseOptions({ encoder: 'none', ...inputs }), { log: recordingLog(), ...host });

export function fromReports(name, edit = undefined) {
  const { root, diff } = redBuild(name, edit);
  return diagnose(root, { diff });
}

export function withLog(name, edit = undefined) {
  const { root, diff, log } = redBuild(name, edit);
  return diagnose(root, { diff, 'build-log': log });
}
