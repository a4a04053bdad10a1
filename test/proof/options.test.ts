import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitWords } from '../../src/config/command-line.js';
import { parseOptions } from '../../src/config/parse.js';
import { testTools } from '../../src/runners/index.js';

describe('the re-run options', () => {
  it.each(testTools.map(({ name }) => name))('offer the tool %s', (name) => {
    expect(parseOptions({ rerun: name }).rerun).toBe(name);
  });

  it('split arguments at spaces and line breaks, and keep backslashes', () => {
    const { rerunArgs } = parseOptions({ 'rerun-args': `-Pci -Dname="a b"\n-s C:\\ci\\settings.xml ''` });
    expect(rerunArgs).toEqual(['-Pci', '-Dname=a b', '-s', 'C:\\ci\\settings.xml', '']);
  });

  it('give back any words that were quoted', () => {
    const quote = (word) => `'${word.replaceAll("'", `'"'"'`)}'`;
    fc.assert(
      fc.property(fc.array(fc.string()), (words) => {
        expect(splitWords(words.map(quote).join(' '))).toEqual(words);
      }),
    );
  });

  it.each([
    [{ 'rerun-args': '-Da="b' }, 'rerun-args must be words separated by spaces, with every quote closed'],
    [{ 'rerun-command': 'make test' }, 'rerun-command must say where the failing tests go'],
    [{ 'rerun-command': 'run {tests} && report' }, 'without a shell, so "&&" has no effect'],
    [{ 'rerun-command': 'bash -ec "run {tests}"' }, 'would run test names as code'],
    [{ 'rerun-command': 'cmd.exe /c run {tests}' }, 'would run test names as code'],
    [{ 'rerun-command': '{files}' }, 'would run test names as code'],
    [{ 'rerun-command': 'run {tests}', rerun: 'maven' }, 'rerun "maven" and rerun-command both say'],
  ])('refuse %j', (given, problem) => {
    expect(() => parseOptions(given)).toThrow(problem);
  });

  it("accept test names as a shell script's arguments", () => {
    const { rerunCommand } = parseOptions({ 'rerun-command': `sh -c 'run "$@" && report' sh {tests}` });
    expect(rerunCommand).toEqual(['sh', '-c', 'run "$@" && report', 'sh', '{tests}']);
  });
});
