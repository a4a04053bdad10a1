import { describe, expect, it } from 'vitest';
import { readPatch } from '../../src/changes/patch.js';
import { anchorLine } from '../../src/github/anchor.js';

// New lines 10 to 17. Line 13 is added and blank, and line 14 is added.
const patch = readPatch('@@ -10,6 +10,8 @@\n a\n b\n c\n+\n+new\n d\n e\n f')[0].lines;

describe('anchorLine', () => {
  it.each([
    ['the most suspicious line when the hunk has it', [5, 20], 11, 11],
    ['else the nearest changed line that is not blank', [5, 20], 6, 14],
    ['else the nearest context within the method', [16, 30], 25, 17],
    ['nothing for a method that the hunk does not reach', [18, 30], 18, undefined],
  ])('takes %s', (_, [startLine, endLine], suspicious, expected) => {
    expect(anchorLine(patch, { startLine, endLine }, suspicious)).toBe(expected);
  });

  it('takes the line after a deletion', () => {
    const deletion = readPatch('@@ -10,5 +10,4 @@\n a\n b\n-gone\n c\n d')[0].lines;
    expect(anchorLine(deletion, { startLine: 1, endLine: 20 }, 2)).toBe(12);
  });
});
