/** A change to one file, from the lines of its only hunk. */
export function changeOf(path, lines) {
  const hunks = [{ oldStart: lines[0].line, newStart: lines[0].line, lines }];
  return { base: undefined, files: [{ status: 'modified', path, oldPath: path, hunks }] };
}
