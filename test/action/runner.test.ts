import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { githubRunner } from '../../src/action/runner.js';

const TOKEN = 'the-github-token-1234';

function printedBy(act) {
  vi.stubEnv('INPUT_GITHUB-TOKEN', TOKEN).stubEnv('GITHUB_STEP_SUMMARY', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    act(githubRunner());
    return write.mock.calls
      .map(([text]) => text)
      .join('')
      .trimEnd()
      .split(/\r?\n/);
  } finally {
    write.mockRestore();
  }
}

describe('the runner', () => {
  it('lets no text issue a command or show a secret', () => {
    const text = `::error::a\n  ::add-mask::b\r::stop-commands::c ##[error]d ${TOKEN}`;
    const lines = printedBy((runner) => {
      runner.log.info(text);
      runner.log.warn(text);
      runner.log.progress(text, 1, 1);
      runner.annotate({ title: text, message: text, file: 'a,b\n::error::.java', startLine: 3 });
    });
    expect(lines.flatMap((line) => /^\s*::[\w-]+/.exec(line) ?? [])).toEqual(['::warning', '::notice']);
    expect(lines.join('\n')).not.toMatch(new RegExp(`##\\[|\r|${TOKEN}`));
  });

  it('logs progress once a quarter', () => {
    const lines = printedBy(({ log }) => {
      for (let done = 0; done <= 100; done++) log.progress('Embedding', done, 100);
    });
    expect(lines).toEqual([0, 25, 50, 75, 100].map((share) => `Embedding: ${share}%`));
  });

  it('does without a job summary', () => {
    expect(printedBy((runner) => runner.appendSummary('Text'))).toEqual(['']);
  });
});
