import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changedUnits } from '../../../src/changes/changed-units.js';
import { loadChange } from '../../../src/changes/load.js';
import { openCodebase } from '../../../src/code/codebase.js';
import { contentsWithout, UndoableFile } from '../../../src/proof/undo/steps.js';
import { UndoableChange } from '../../../src/proof/undo/undoable-change.js';
import { readVersions } from '../../../src/proof/undo/versions.js';
import { silentLog } from '../../../src/system/log.js';
import { openWorkspace } from '../../../src/system/workspace.js';
import { writeFiles } from '../../support/folders.js';
import { repositoryWith } from '../../support/git.js';

async function changeIn(root) {
  const workspace = openWorkspace(root);
  return { workspace, change: await loadChange(workspace, { base: 'main' }, undefined, silentLog) };
}

/** The files once the step that holds `text`, and all that goes with it, is undone. */
async function undoing(text, before, after) {
  const { root } = repositoryWith(before);
  writeFiles(root, after);
  const { workspace, change } = await changeIn(root);
  const codebase = await openCodebase(workspace, {}, silentLog);
  const changed = await changedUnits(change, { workspace, codebase });
  const { steps, links } = await UndoableChange.open({ change, changed, codebase, root });
  const { step } = steps.flatMap(({ rows }) => rows).find((row) => (row.after ?? row.before).includes(text));
  const contents = contentsWithout(links.close([step]));
  return Object.fromEntries([...contents].map(([path, content]) => [path, content?.toString() ?? null]));
}

describe('a file', () => {
  const line = fc.tuple(
    fc.constantFrom('', '  ', '\t'),
    fc.constantFrom('', 'a(', ')', 'if (x) {', '}', 'x = 1', 'x = 2', '\xE9'),
    fc.constantFrom('\n', '\n', '\r\n'),
  );
  const text = fc
    .tuple(fc.array(line, { maxLength: 12 }), fc.constantFrom('', 'end'))
    .map((parts) => Buffer.from(parts.flat(2).join(''), 'latin1'));

  it('is the checkout with no step undone, and the base with all', () => {
    fc.assert(
      fc.property(text, text, (before, after) => {
        const file = new UndoableFile({ path: 'a', oldPath: 'a', before, after }, () => undefined);
        expect(file.contents(new Set())).toEqual([['a', after]]);
        expect(file.contents(new Set(file.steps))).toEqual([['a', before]]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it('has one step for new line ends, and one for the line that changed with them', () => {
    const lines = Array.from({ length: 3000 }, (_, index) => `line ${index}\n`).join('');
    const after = lines.replace('line 7\n', 'line 7 slip\n').replaceAll('\n', '\r\n');
    const file = new UndoableFile({
      path: 'a',
      oldPath: 'a',
      before: Buffer.from(lines),
      after: Buffer.from(after),
    });
    expect(file.steps.map(({ kind }) => kind)).toEqual(['lines', 'layout']);
    expect(file.contents(new Set(file.steps.slice(0, 1)))[0][1].toString()).toBe(
      lines.replaceAll('\n', '\r\n'),
    );
  });
});

describe('undoing one step', () => {
  it('keeps the new indentation of a line that was also wrapped in a block', async () => {
    const wrapped = (value) =>
      `def f(x):\n    try:\n        y = x * 2\n        return y + ${value}\n    except E:\n        return 0\n`;
    const before = { 'a.py': 'def f(x):\n    y = x * 2\n    return y + 1\n' };
    expect(await undoing('y + 2', before, { 'a.py': wrapped(2) })).toEqual({ 'a.py': wrapped(1) });
    expect(await undoing('try:', before, { 'a.py': wrapped(1) })).toEqual(before);
  });

  it('takes an added block out with its closing brace', async () => {
    const before = { 'a.js': 'function f(x) {\n  run(x);\n  stop(x);\n}\n' };
    const after = { 'a.js': 'function f(x) {\n  if (x) {\n    run(x);\n  }\n  stop(x, 1);\n}\n' };
    expect(await undoing('if (x)', before, after)).toEqual({
      'a.js': before['a.js'].replace('stop(x)', 'stop(x, 1)'),
    });
  });

  it('takes a renamed method back in its callers, and leaves their other lines', async () => {
    const files = (name, value) => ({
      'A.java': `class A {\n  public int ${name}() {\n    return 1;\n  }\n}\n`,
      'B.java': `class B {\n  int f(A a) {\n    log(${value});\n    return a.${name}();\n  }\n}\n`,
    });
    expect(await undoing('a.total', files('sum', 1), files('total', 2))).toEqual(files('sum', 2));
  });

  it('joins a function again that was split in two', async () => {
    const before = { 'a.go': 'package a\n\nfunc F(s string) int {\n\treturn len(s)\n}\n' };
    const after = {
      'a.go': before['a.go'].replace(
        '\treturn',
        '\treturn count(s, 1)\n}\n\nfunc count(s string, n int) int {\n$&',
      ),
    };
    expect(await undoing('func count', before, after)).toEqual(before);
    expect(await undoing('return count', before, after)).toEqual(before);
  });

  it('removes the variable and the import that Go would refuse as unused', async () => {
    const before = {
      'a.go': 'package a\n\nimport (\n\t"fmt"\n)\n\nfunc F(s string) {\n\tfmt.Println(s)\n}\n',
    };
    const after = {
      'a.go': before['a.go']
        .replace('"fmt"', '$&\n\t"strings"')
        .replace('fmt.Println(s)', 'upper := strings.ToUpper(s)\n\tfmt.Println(upper)'),
    };
    expect(await undoing('Println(upper)', before, after)).toEqual(before);
  });

  it('removes a new file whose only function is no longer called', async () => {
    const before = { 'a.py': 'import os\n\ndef f(x):\n    return x + 1\n' };
    const after = {
      'a.py': 'import os\nfrom b import next_of\n\ndef f(x):\n    return next_of(x)\n',
      'b.py': 'import math\n\ndef next_of(x):\n    return x + 2\n',
    };
    expect(await undoing('return next_of', before, after)).toEqual({ ...before, 'b.py': null });
  });
});

describe("the base's files", () => {
  const before = {
    'crlf.txt': 'a\r\nb\r\nc',
    'ends.txt': 'a\nb\n',
    'gone.txt': 'x\n',
    'old.txt': 'one\ntwo\nthree\nfour\n',
    'image.bin': '\0a',
  };
  const after = {
    'crlf.txt': 'a\r\nB\r\nc\r\n',
    'ends.txt': 'a\r\nb\r\n',
    'new.txt': 'n\n',
    'image.bin': '\0b',
  };

  it('come alike from git and from the patches in reverse, but for a file that has none', async () => {
    const { root, git } = repositoryWith(before);
    git('rm', '--quiet', 'gone.txt');
    git('mv', 'old.txt', 'moved.txt');
    writeFiles(root, after);
    git('add', '--all');
    const { change } = await changeIn(root);
    const fromGit = await readVersions(change, root);
    const expected = { ...before, 'new.txt': undefined };
    expect(
      Object.fromEntries(fromGit.files.map((file) => [file.oldPath, file.before?.toString()])),
    ).toStrictEqual(expected);
    const shallow = { ...change, base: 'f'.repeat(40) };
    expect((await readVersions(shallow, root)).gap).toBe('image.bin cannot be put back as the base has it');
    const readBase = (path) => Promise.resolve(path === 'image.bin' ? Buffer.from(before[path]) : undefined);
    expect(await readVersions({ ...shallow, readBase }, root)).toEqual(fromGit);
  });

  it('are not whole when a mode changed', async () => {
    const { root } = repositoryWith({ 'run.sh': 'true\n' });
    chmodSync(join(root, 'run.sh'), 0o755);
    expect((await readVersions((await changeIn(root)).change, root)).gap).toContain('run.sh');
  });
});
