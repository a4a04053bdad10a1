import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { aPass } from '../support/diagnoses.js';
import { TOKENS } from '../support/fake-github.js';
import { folderWith } from '../support/folders.js';
import { blaming, inHunk, startProject } from './project.js';

const step = (run, inputs = {}, env = {}) => ({
  inputs: { run, ...inputs },
  env: { PATH: process.env.PATH, ...env },
});

describe('the run input', () => {
  it('runs a script in working-directory until its first error, posts, and fails as it did', async () => {
    const { github, run } = await startProject({ folder: 'shop/' });
    const script = 'echo "in ${PWD##*/}"\n(exit 3)\necho never';
    const seen = await run(blaming(inHunk), step(script, { 'working-directory': 'shop' }));
    expect(seen).toMatchObject({
      printed: 'in shop\n',
      exitCode: 3,
      failure: expect.stringContaining('code 3'),
    });
    expect(github.comments).toHaveLength(1);
  });

  it('has pipefail only with shell: bash, as a step has', async () => {
    const { run } = await startProject();
    expect(await run(aPass(), step('false | cat'))).toMatchObject({ exitCode: 0, failure: undefined });
    expect(await run(aPass(), step('false | cat', { shell: 'bash' }))).toMatchObject({ exitCode: 1 });
  });

  it("withholds farloc's secrets under any name, and keeps what a step has", async () => {
    const { run } = await startProject();
    const env = {
      'INPUT_GITHUB-TOKEN': TOKENS.workflow,
      ACTIONS_RUNTIME_TOKEN: 'runtime-0005',
      AUTH: 'Bearer llm-key-0006',
      DB_PASSWORD: 'own-0007',
      GITHUB_ENV: join(folderWith(), 'env'),
    };
    const { printed, log } = await run(
      aPass(),
      step('env; echo A=1 >> "$GITHUB_ENV"', { 'llm-api-key': 'llm-key-0006' }, env),
    );
    expect(printed.match(/-000\d$/gm)).toEqual(['-0007']);
    expect(readFileSync(env.GITHUB_ENV, 'utf8')).toBe('A=1\n');
    expect(log.infos.join()).toContain('does not get AUTH.');
  });

  it.each([0, 4])('keeps exit code %i when farloc breaks, and has the re-run on', async (code) => {
    const { run } = await startProject();
    const locate = (_, { rerun }) => Promise.reject(new Error(`rerun is ${rerun}`));
    const seen = await run(aPass(), { ...step(`exit ${code}`), services: { locate } });
    expect(seen).toMatchObject({ exitCode: code, summary: expect.stringContaining('rerun is auto') });
  });

  it('is refused in a job that publishes', async () => {
    const { run } = await startProject();
    const seen = await run(aPass(), step('echo ran', { mode: 'publish', 'result-file': 'x' }));
    expect([seen.printed, seen.failure]).toEqual([undefined, expect.stringContaining('runs nothing')]);
  });
});
