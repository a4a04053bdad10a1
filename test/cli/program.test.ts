import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { startFakeLlm } from '../support/fake-llm.js';
import { folderWith } from '../support/folders.js';
import { everythingRan, sources, testReport, wrongFine } from '../support/lending.js';
import { farloc } from './farloc.js';

const library = (more = {}) =>
  folderWith({ ...sources, ...testReport(wrongFine), ...everythingRan, ...more });
const locate = (folder, flags = [], env) => farloc(['locate', folder, '--encoder', 'none', ...flags], env);

describe('locate', () => {
  it('prints only JSON on standard output, and progress on standard error', async () => {
    const { code, stdout, stderr } = await locate(library(), ['--format', 'json']);
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      schemaVersion: 1,
      status: 'located',
      stages: { encoder: null, llm: null },
    });
    expect(stderr).toContain('1 of 1 test failed');
  });

  it('prints places that a terminal can open', async () => {
    expect((await locate(library())).stdout).toContain('src/main/java/lib/Fines.java:3');
  });

  it('adds up a repeated glob flag', async () => {
    const { stdout } = await locate(library(), [
      '--exclude',
      '**/Isbn.java',
      '--exclude',
      '**/Fines.java',
      '--format',
      'json',
    ]);
    expect(JSON.parse(stdout).suspects).toEqual([]);
  });

  it('exits 1 with no report, and still prints the result', async () => {
    const { code, stdout } = await locate(folderWith(sources), ['--format', 'json']);
    expect([code, JSON.parse(stdout).status]).toEqual([1, 'no-reports']);
  });

  it('names the folder that it searched for reports, which may be the wrong one', async () => {
    const { stderr } = await locate(join(library(), 'src', 'main'));
    expect(stderr).toContain(`${join('src', 'main')}, farloc looked at`);
  });

  it('offers the re-run when the build left no coverage', async () => {
    const { stderr } = await locate(folderWith({ ...sources, ...testReport(wrongFine) }));
    expect(stderr).toMatch(/No coverage was found.*Set rerun to auto/);
  });

  it('exits 2 on bad options, naming them all', async () => {
    const { code, stdout, stderr } = await locate(library(), ['--top', '0', '--candidates', 'many']);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/candidates must be[^]*top must be/);
  });

  it('names a workspace that is not there', async () => {
    expect(await locate('no/such/folder')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no/such/folder is not a folder'),
    });
  });

  it('uses OPENAI_API_KEY only once a flag asks for an LLM', async () => {
    const llm = await startFakeLlm({
      apiKey: 'from-the-environment',
      answer: { description: 'A low fine.' },
    });
    const env = { OPENAI_API_KEY: 'from-the-environment', OPENAI_BASE_URL: llm.url };
    const stagesWith = async (flags) =>
      JSON.parse((await locate(library(), ['--format', 'json', '--rerank', 'false', ...flags], env)).stdout);
    expect(await stagesWith([])).toMatchObject({ stages: { llm: null }, warnings: [] });
    expect(llm.requests).toEqual([]);
    expect((await stagesWith(['--llm-base-url', llm.url])).stages.described).toBe(true);
  });
});

describe('inspect', () => {
  it('counts what a report holds', async () => {
    const { stdout } = await farloc([
      'inspect',
      join(library(), 'target/surefire-reports/TEST-all.xml'),
      '--format',
      'json',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ cases: 1, failed: 1, flaky: 0, skipped: 0 });
  });

  it.each(['text', 'json'])('masks secrets in %s, even one that the cut would halve', async (format) => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const message = `${'x'.repeat(179)} ${token}`;
    const folder = folderWith(testReport({ ...wrongFine, name: `uses ${token}`, message }));
    const report = join(folder, 'target/surefire-reports/TEST-all.xml');
    const { stdout } = await farloc(['inspect', report, '--format', format]);
    expect(stdout).toContain('x ***');
    expect(stdout).not.toContain('a1B2');
  });

  it('exits 1 on a file that is no report', async () => {
    expect(await farloc(['inspect', join(library(), 'pom.xml')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('pom.xml'),
    });
  });
});

it('answers --version and --help, and exits 2 on an unknown flag', async () => {
  expect((await farloc(['--version'])).stdout.trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
  const help = await farloc(['locate', '--help']);
  expect(help).toMatchObject({ code: 0, stdout: expect.stringContaining('--min-confidence') });
  expect(help.stdout).not.toContain('--github-token');
  expect((await farloc(['locate', '--tpo', '3'])).code).toBe(2);
});
